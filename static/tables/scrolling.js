// What does not fit scrolls in its own place, so that the coach and the buttons stay on screen.

const stage = () => document.querySelector("#live .stage");
const turn = () => document.querySelector("#live .target")?.dataset.arrives;
let left = {};

export function noteScroll() {
  left = { top: stage().scrollTop, turn: turn() };
}

export function restoreScroll(moveKind) {
  if (left.turn === turn()) stage().scrollTop = left.top ?? 0;
  if (moveKind === "hint") document.querySelector("#prompt .hint")?.scrollIntoView({ block: "nearest" });
  // Only what can take the focus can be scrolled from the keyboard.
  for (const part of document.querySelectorAll("#live :is(.stage, .coach-says)")) {
    if (part.scrollHeight > part.clientHeight) part.tabIndex = 0;
  }
}
