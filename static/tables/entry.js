// Building a step by tapping. The choice lives here, so that a tap shows at once and a refresh
// cannot wipe it; the server hears of it only with the answer.
import { readOut, wordsOf } from "../site/speech.js";
import { guide } from "./announce.js";

const play = document.getElementById("play");
const PARTS = ["left", "operation", "right"];
const OPERATION_KEYS = { "+": "+", "-": "-", "*": "*", x: "*", "/": "/" };

// A reload keeps the work in hand. It is for one move of one seat, so no other child gets it.
const draft = JSON.parse(sessionStorage.getItem("draft"));
let { choice = {}, entered = {}, drawnFor, typing = false } = draft?.drawnFor === moveInHand() ? draft : {};

function moveInHand() {
  return `${location.pathname} ${document.getElementById("game").dataset.count}`;
}

const find = (selector) => play.querySelector(selector);
const piece = (id) => find(`button[data-piece="${id}"]`);
const radio = (operation) => find(`[name=operation][value="${operation}"]`);
const fields = () => play.querySelectorAll("#answer, #typed");
const missing = () => PARTS.find((part) => !choice[part]);

// A part of a worked sum comes first, unless the child has gone to the answer itself.
export function activeField() {
  const own = find(play.dataset.stage === "typing" ? "#typed" : "#answer");
  const part = find("#part");
  return part?.offsetParent && document.activeElement !== own ? part : own;
}

// A pause takes the fields away for a while, and what was in them should come back.
export function noteEntries() {
  for (const field of fields()) entered[field.id] = field.value;
}

function keepDraft() {
  if (!find("#game").dataset.count) return;
  noteEntries();
  sessionStorage.setItem("draft", JSON.stringify({ choice, entered, drawnFor, typing }));
}

addEventListener("pagehide", keepDraft);
// A tablet may drop a hidden page without another word.
document.addEventListener("visibilitychange", keepDraft);

// `moveKind` names the child's own move, if that is why the table was redrawn.
export function drawEntry(moveKind) {
  // A hint or a new card is no reason to lose a half-made step, nor Undo to lose typed text.
  const stepStays = ["hint", "take-card"].includes(moveKind);
  if (stepStays || moveKind === "undo") {
    for (const field of play.querySelectorAll(stepStays ? "#answer, #typed" : "#typed")) field.value = entered[field.id] ?? "";
  }
  if (moveInHand() !== drawnFor) {
    // After a miss the step comes back to be tried again; after a right one, its result is chosen.
    const { left, operation, right, newest } = find("#tapping")?.dataset ?? {};
    if (!(stepStays && choice.left)) choice = { left: left || newest, operation, right };
    entered = {};
    drawnFor = moveInHand();
  }
  // A child who cannot read the advice to turn a step round has it done for them.
  if (moveKind === "step" && find("[data-turn-round]")) choice = { ...choice, left: choice.right, right: choice.left };
  for (const field of fields()) {
    if (!find("#hand")) field.value = entered[field.id] ?? field.value;
    field.inputMode = "none"; // The device's own keyboard would cover the cards.
  }
  // 38 needs the keypad every other move, and the table should not jump each time.
  play.dataset.keypad = find(".entry") ? "shown" : find(".thirty-eight") ? "resting" : "";
  draw();
}

function draw() {
  const typed = find("#typed") && (typing || find(".typing-only"));
  const tapping = find("#tapping");
  play.dataset.stage = typed ? "typing" : tapping ? (missing() ?? "answer") : "";
  find("#type-instead")?.setAttribute("aria-pressed", typing);
  for (const button of play.querySelectorAll("button[data-piece]")) {
    button.setAttribute("aria-pressed", !typed && [choice.left, choice.right].includes(button.dataset.piece));
  }
  if (!tapping) return;
  find(".target").classList.toggle("tappable", isLastStep());
  for (const input of tapping.querySelectorAll("[name=operation]")) input.checked = input.value === choice.operation;
  for (const side of ["left", "right"]) tapping.querySelector(`[name=${side}]`).value = choice[side] ?? "";
  const shown = shownParts();
  PARTS.forEach((part, index) => (tapping.querySelector(`[data-slot=${part}]`).textContent = shown[index]));
  if (!missing()) find("#answer").setAttribute("aria-label", `${shown.join(" ")} =`);
}

// Its answer may well be the target, which is then quicker to tap than to type.
const isLastStep = () => play.dataset.stage === "answer" && play.querySelectorAll("[data-piece]").length === 2;

function shownParts() {
  const right = piece(choice.right)?.dataset.value ?? "";
  return [
    piece(choice.left)?.dataset.value ?? "",
    radio(choice.operation)?.dataset.symbol ?? "",
    right.startsWith("−") ? `(${right})` : right,
  ];
}

function choose(change) {
  Object.assign(choice, change);
  draw();
  const next = `${shownParts().join(" ")}. ${find(`p [data-when=${missing() ?? "answer"}]`)?.textContent ?? ""}`;
  // A screen reader has the whole step from the answer's label.
  (missing() ? guide : readOut)(next);
}

// Whether the key stood for a sign that is on offer.
export function chooseByKey(key) {
  const offered = radio(OPERATION_KEYS[key]);
  if (offered) choose({ operation: offered.value });
  return Boolean(offered);
}

function tapPiece({ piece: id, value }) {
  if (play.dataset.stage === "typing") return write(value);
  if (!find("#tapping")) return;
  if (id === choice.right) choose({ right: null });
  else if (id === choice.left) choose({ operation: null, right: null });
  else if (choice.left && choice.operation) choose({ right: id });
  else choose({ left: id, right: null });
  find("#answer").value = "";
  find("worked-sum")?.remove(); // It was for the step that was missed.
  if (!missing()) find("#answer").focus({ preventScroll: true });
}

// Takes back the last part of the step, if there is one.
export function takeBackPart() {
  const part = PARTS.filter((name) => choice[name]).pop();
  if (part && find("#tapping")) choose({ [part]: null });
}

export function write(text) {
  const field = activeField();
  if (!field?.offsetParent || field.readOnly) return;
  // Where a sign is wanted, the keypad's minus is the operation and not the start of an answer.
  if (text === "−" && play.dataset.stage === "operation") return choose({ operation: "-" });
  if (PARTS.includes(play.dataset.stage)) return nudge();
  if (document.activeElement !== field) field.selectionStart = field.value.length;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function nudge() {
  find("#prompt").animate({ transform: ["none", "scale(1.03)", "none"] }, 250);
  guide(wordsOf(find("#prompt")));
}

play.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.piece) tapPiece(button.dataset);
  if (event.target.closest(".target") && isLastStep()) {
    find("#answer").value = find(".target").dataset.value;
    find("#check").click();
  }
  if (button?.id === "check" && activeField()?.id === "part") {
    event.preventDefault();
    activeField().closest("worked-sum").check(activeField().value);
  }
  if (button?.id === "type-instead") {
    typing = !typing;
    draw();
    if (typing) find("#typed").focus();
  }
  // A half-chosen step is undone here, and an unfinished one is never sent.
  const halfChosen = play.dataset.stage !== "typing" && (choice.operation || choice.right);
  if (button?.id === "undo" && (halfChosen || "nothingStored" in button.dataset)) {
    event.preventDefault();
    choose({ left: null, operation: null, right: null });
  }
  if (button?.id === "check" && PARTS.includes(play.dataset.stage)) {
    event.preventDefault();
    nudge();
  }
});

play.addEventListener("change", ({ target }) => {
  if (target.name === "operation") choose({ operation: target.value });
});

play.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.id === "typed" && key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    find("#check-typed").click();
  } else if (target.name === "operation" && key === "Enter") {
    event.preventDefault();
    choose({ operation: target.value });
  } else if (!target.matches("#answer, #typed, #part") && !event.ctrlKey && chooseByKey(key)) {
    event.preventDefault();
  }
});
