// One tap does one thing. The second of a double tap would land on whatever the first put there,
// so for a moment a fingertip's worth of the screen is covered. Taps anywhere else count at once.
// Controls that are meant to be tapped again and again go inside data-repeats.
{
  const DOUBLE_TAP_MS = 450;
  const REACTION_MS = 200; // Nobody answers a new screen sooner than this.
  const cover = Object.assign(document.createElement("div"), { className: "tap-cover" });
  let tap = null;
  let timer;

  const coverTap = (atLeastMs = 0) => {
    clearTimeout(timer);
    const remaining = tap ? Math.max(tap.at + DOUBLE_TAP_MS - Date.now(), atLeastMs) : 0;
    if (remaining <= 0) return cover.remove();
    Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    document.documentElement.append(cover);
    timer = setTimeout(() => cover.remove(), remaining);
  };

  const noteTap = ({ target, detail, clientX: x, clientY: y }) => {
    if (target === cover) return;
    // A click from the keyboard or a script has no detail, and no place.
    const once = detail && target.closest("a, button, summary, [data-choice]") && !target.closest("[data-repeats]");
    tap = once ? { x, y, at: Date.now() } : null;
    coverTap();
  };

  addEventListener("click", noteTap, true);
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays put.

  // On a slow network, the new screen comes just as an impatient finger does.
  addEventListener("htmx:beforeSwap", ({ detail }) => detail.requestConfig.verb === "post" && coverTap(REACTION_MS));

  // The new screen may be another page.
  addEventListener("pagehide", () => sessionStorage.setItem("tap", JSON.stringify(tap)));
  tap = JSON.parse(sessionStorage.getItem("tap"));
  coverTap();
}
