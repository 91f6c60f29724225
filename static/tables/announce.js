// Tells screen readers what changed, and gives the focus somewhere to go when its control is gone.
import { readOut, readPrompt, wordsOf } from "../site/speech.js";

const announcer = document.getElementById("announcer");
let known = new Set();

export function say(text) {
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

// What to do next, for a voice as well as a screen reader.
export function guide(text) {
  say(text);
  readOut(text);
}

export function announce({ again = false, silently = false } = {}) {
  const parts = [...document.querySelectorAll("#live [data-announce]")];
  const texts = parts.map((part) => wordsOf(part).replace(/\s+/g, " ").trim());
  // The coach answers every move of the child's, even with the same words as last time.
  const news = texts.filter((text, index) => !known.has(text) || (again && parts[index].id === "prompt"));
  known = new Set(texts);
  if (news.length && !silently) say(news.join(". "));
  if (!silently) readPrompt({ again });
}

export function keepFocus({ ownMove, hadFocus }) {
  const lost = document.activeElement === document.body;
  if (ownMove) {
    const staying = ["undo", "hint", "take-card"].includes(document.activeElement.id);
    const control = nextControl() ?? document.getElementById("prompt");
    if (!staying) control.focus({ preventScroll: true });
    // A field that comes back with text in it has its caret at the start.
    if (control.matches("#answer, #typed")) control.setSelectionRange(control.value.length, control.value.length);
  } else if (lost && hadFocus) {
    // Not onto a button: a key meant for the old table must not make a move on the new one.
    document.getElementById("prompt").focus({ preventScroll: true });
  }
}

function nextControl() {
  const { stage } = document.getElementById("play").dataset;
  const byStage = {
    answer: "#answer",
    typing: "#typed",
    operation: "[name=operation]",
    left: "button[data-piece]",
  };
  return (
    document.querySelector("#live #part") ??
    document.querySelector("#live [data-next]") ?? (stage in byStage ? document.querySelector(byStage[stage]) : null)
  );
}
