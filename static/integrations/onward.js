// Goes on by itself wherever no click is needed.
document.querySelector("form[data-onward]")?.submit();

const link = document.querySelector("a[data-needs-window]");
if (link && window.top === window) location.replace(link.href);
