// The on-screen keys of a two-card question. With them, a tablet keeps its own keyboard away.
import { readPrompt } from "../site/speech.js";

const keys = document.getElementById("keys");
const field = document.getElementById("answer");
const check = document.getElementById("check");

keys.hidden = false;
field.inputMode = "none";

// Leaves the caret in the field, so that keys and keyboard can be mixed.
keys.addEventListener("mousedown", (event) => event.preventDefault());

keys.addEventListener("click", ({ target }) => {
  const key = target.closest("button");
  if (key) field.value = key.dataset.key ? field.value + key.dataset.key : field.value.slice(0, -1);
  markNext();
});

// A pause or a tap beside the cards takes the focus away, and a child would not know to put it back.
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (/^(\S|Backspace)$/.test(key) && !ctrlKey && !metaKey) field.focus();
});

// Gold marks what to tap, for a child who cannot read: the keys of a told answer, and then Check.
function markNext() {
  const told = field.dataset.told ?? "";
  const next = told.startsWith(field.value) ? told[field.value.length] : "erase";
  for (const key of keys.children) key.classList.toggle("primary", Boolean(told) && (key.dataset.key ?? "erase") === next);
  check.classList.toggle("primary", told ? !next : Boolean(field.value));
}

check.addEventListener("click", (event) => {
  if (field.value) return;
  event.preventDefault();
  keys.animate({ opacity: [1, 0.3, 1, 0.3, 1] }, 900);
  readPrompt({ again: true });
});

field.addEventListener("input", markNext);
markNext();
