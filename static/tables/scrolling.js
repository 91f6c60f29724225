// What does not fit scrolls in its own place, so that the coach and the buttons stay on screen.

const stage = () => document.querySelector("#live .stage");
const turn = () => document.querySelector("#live .target")?.dataset.arrives;
let left = {};

export function noteScroll() {
  left = { top: stage().scrollTop, turn: turn() };
}

export function restoreScroll(moveKind, { ownMove } = {}) {
  if (left.turn === turn()) stage().scrollTop = left.top ?? 0;
  // Where the whole page scrolls, as at 200% zoom, the coach may be far above the keypad.
  const news = moveKind === "hint" ? ".glance .hint, #prompt .hint" : "#prompt .problem, .missed #prompt";
  if (ownMove) document.querySelector(news)?.scrollIntoView({ block: "nearest" });
  // Only what can take the focus can be scrolled from the keyboard.
  for (const part of document.querySelectorAll("#live :is(.stage, .coach-says)")) {
    if (part.scrollHeight > part.clientHeight) part.tabIndex = 0;
  }
}
