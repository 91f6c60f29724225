// Runs before the page is drawn, and in any browser: keep it to the JavaScript of 2010.
(function () {
  var words = document.getElementById("browser-check").getAttribute("data-too-old");
  document.documentElement.className += " scripted";

  // Each came with the oldest version that is supported: Safari 15, Firefox 102 and Chrome 100.
  var supported =
    window.CSS && CSS.supports("aspect-ratio", "1") &&
    window.TransformStream &&
    (!/Chrome\//.test(navigator.userAgent) || "throwIfAborted" in AbortSignal.prototype);
  if (supported) return;

  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.className = "too-old";
    notice.setAttribute("role", "alert");
    notice.textContent = words;
    document.body.insertBefore(notice, document.body.firstChild);
  });
})();
