// Input that comes faster than the table can be redrawn. Double taps are site/taps.js's job.
import { pressKey } from "./keypad.js";

const play = document.getElementById("play");
const DOUBLE_PRESS_MS = 350;
let sending = null; // The control whose move is on its way.
let tapped = null;
let early = [];
let lastKey = {};

// A control is the same one after a redraw only if it still says the same.
const describe = (control) => [control.id, control.getAttribute("aria-label"), control.textContent].join();
const CONTROLS = "button, summary, [name=operation]";

// A tap made while a move is on its way would be dropped, or wiped by the reply. It waits instead.
play.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    if (!control) return;
    if (!sending) return (tapped = control);
    event.preventDefault();
    event.stopPropagation();
    if (control === sending) return;
    const said = describe(control);
    early.push(() => [...play.querySelectorAll(CONTROLS)].find((drawn) => describe(drawn) === said)?.click());
  },
  true,
);

play.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post" || !tapped || requestConfig.formData.has("moves")) return;
  sending = tapped;
  sending.setAttribute("data-sending", "");
  xhr.addEventListener("loadend", () => {
    sending?.removeAttribute("data-sending");
    // They were meant to follow a move that worked.
    const waiting = xhr.status === 200 && !play.querySelector("[data-cue=miss]") ? early : [];
    [sending, tapped, early] = [null, null, []];
    for (const act of waiting) act();
  });
});

// So does typing, which would go into a field that the reply replaces.
play.addEventListener(
  "keydown",
  (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    const writes = key === " " ? target.matches("#answer, #typed") : key.length === 1 || key === "Backspace";
    if (!sending || !writes || ctrlKey || metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    early.push(() => pressKey(key));
  },
  true,
);

// The focus goes to the next thing to do, which a key that bounces or is held down would then do.
play.addEventListener(
  "keydown",
  (event) => {
    const { key, target, repeat } = event;
    const presses = key === "Enter" || (key === " " && target.matches("button"));
    if (presses && (repeat || (key === lastKey.key && Date.now() - lastKey.at < DOUBLE_PRESS_MS))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastKey = { key, at: Date.now() };
    }
  },
  true,
);
