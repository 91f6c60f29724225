// The on-screen keypad, which writes into whichever field the table is asking for.
import { activeField, chooseByKey, takeBackPart, write } from "./entry.js";

const keypad = document.getElementById("keypad");

function erase() {
  const field = activeField();
  if (!field?.value || field.readOnly) return takeBackPart();
  if (document.activeElement !== field) field.selectionStart = field.value.length;
  const { selectionStart: start, selectionEnd: end } = field;
  field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A key of the keyboard that had to wait for the table.
export function pressKey(key) {
  if (key === "Backspace") erase();
  else if (["answer", "typing"].includes(document.getElementById("play").dataset.stage) || !chooseByKey(key)) write(key);
}

// Leaves the caret in the field, so that keys and keyboard can be mixed.
keypad?.addEventListener("mousedown", (event) => event.preventDefault());

keypad?.addEventListener("click", ({ target }) => {
  const key = target.closest("button");
  if (key?.dataset.key) write(key.dataset.key);
  else if (key?.id === "check-key") document.getElementById("check")?.click();
  else if (key) erase();
});
