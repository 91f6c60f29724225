// War and Salute: shows a round at a time, and goes on to the next without waiting for the server.
// What it shows is always the table as it was last drawn, with the outbox's moves played on it.
import { readOut } from "../site/speech.js";
import { say } from "./announce.js";
import { takeSpent } from "./clock.js";
import { showLesson } from "./lesson.js";
import { calm, gain, shake } from "./motion.js";
import { judge } from "./numbers.js";
import { notShown, post } from "./outbox.js";
import { playCue } from "./sound.js";

const play = document.getElementById("play");
const HELD = 3;
const TRIES_UNTIL_TOLD = 3;
const CHOOSING_MS = 2000; // At most this much is taken for picking a card, and not for thinking.

let moves = [];
let now = null; // See `position`.
let turn = {}; // The try in hand: which card, what is typed so far, and when.

const find = (selector) => play.querySelector(selector);
const all = (selector) => [...play.querySelectorAll(selector)];
const labelOf = (card) => find(`[name=card][value="${card}"]`).parentElement;
const ownSeat = () => find(".seat.own");
const otherSeat = () => find(".seat:not(.own)");

function position() {
  const drawn = find("#hand").dataset;
  const at = { played: [], missed: drawn.missed, tries: Number(drawn.tries ?? 0), given: drawn.given, won: [0, 0] };
  for (const { card, kind, answer, right } of moves) {
    if (kind === "problem" && right === undefined) return { ...at, isWaiting: true };
    if (right === false) {
      Object.assign(at, { missed: card, tries: at.tries + 1, given: answer });
      continue;
    }
    const { ifRight, ifMissed = "[0, 0]" } = all(".round")[at.played.length].dataset;
    const isClean = right && !at.tries;
    at.last = isClean ? (JSON.parse(ifRight ?? "{}")[card] ?? [1, 0]) : JSON.parse(ifMissed);
    at.won = at.won.map((stars, seat) => stars + at.last[seat]);
    Object.assign(at, { played: [...at.played, card], missed: undefined, tries: 0 });
  }
  return at;
}

export function drawHand({ wereRefused } = {}) {
  if (!find(".quick")) return;
  moves = notShown({ wereRefused });
  if (!find("#hand")) return (turn = { ...turn, isUntimed: true });
  if (!showLesson(() => draw({ afresh: true }))) draw();
  noteSettled();
}

function draw({ afresh = false } = {}) {
  now = position();
  const round = Number(find("#hand").dataset.round) + now.played.length;
  const held = all("[name=card]").map(({ value }) => value).filter((card) => !now.played.includes(card)).slice(0, HELD);
  const name = `${location.pathname} ${ownSeat().dataset.seat} ${round} ${now.tries}`;
  const isNew = afresh || name !== turn.name;
  if (isNew) turn = { name, card: now.missed ?? held[0], typed: "", shownAt: performance.now() };

  all(".round").forEach((part, index) => (part.hidden = index !== now.played.length));
  all(".laps > *").forEach((lap, index) => lap.classList.toggle("begun", index <= round));
  [ownSeat(), otherSeat()].forEach((seat, index) => {
    const stars = seat.querySelector("[data-stars]");
    stars.textContent = Number(stars.dataset.stars) + now.won[index];
  });
  for (const radio of all("[name=card]")) {
    radio.parentElement.hidden = now.tries ? radio.value !== now.missed : !held.includes(radio.value);
  }
  // Not a class, which htmx would put back as the server sent it a moment after a swap.
  find("#hand").dataset.state = !held.length ? "all-played" : now.tries ? "correcting" : "";
  // The server's help is for the miss that it last heard of.
  if (find("#help")) find("#help").hidden = now.played.length > 0;
  find("#try-again").hidden = !now.tries;
  if (held.length) ask({ isNew });
}

function ask({ isNew }) {
  const [label, field, tryAgain] = [labelOf(turn.card), find("#answer"), find("#try-again")];
  const isTold = now.tries >= TRIES_UNTIL_TOLD;
  const hadFocus = play.contains(document.activeElement) || document.activeElement === document.body;
  label.control.checked = true;
  const terms = label.querySelector(".terms").cloneNode(true);
  terms.querySelector(".blank").replaceChildren(field);
  const picture = !now.tries && label.querySelector(".its-picture")?.cloneNode(true);
  find("#asked").replaceChildren(...[terms, picture].filter(Boolean));
  Object.assign(field, { value: turn.typed, readOnly: Boolean(now.isWaiting), placeholder: isTold ? label.dataset.answer : "?" });
  field.toggleAttribute("data-is-told", isTold);
  field.setAttribute("aria-label", label.dataset.says);
  tryAgain.querySelector("s").textContent = now.given ?? "";
  tryAgain.querySelector("span").textContent = isTold ? `${label.dataset.answer}. ${tryAgain.dataset.told}` : tryAgain.dataset.missed;
  find("#asking").textContent = label.dataset.says;
  const part = !turn.typed && find("#help:not([hidden]) #part");
  if (hadFocus) (part || field).focus({ preventScroll: !now.tries });
  if (isNew) readOut(now.tries ? tryAgain.querySelector("span").textContent : label.dataset.says);
}

function choose(card) {
  if (now.tries || now.isWaiting || card === turn.card) return;
  Object.assign(turn, { card, typed: "", choosingMs: Math.min(performance.now() - turn.shownAt, CHOOSING_MS) });
  ask({ isNew: true });
}

function submit(kind) {
  const [answer, card] = [turn.typed.trim(), turn.card];
  if (now.isWaiting || card === undefined) return;
  if (kind === "problem" && !answer) return shake(find("#answer"));
  const right = kind === "problem" ? judge(answer, labelOf(card).dataset.answer) : undefined;
  const thinking = (turn.firstKeyAt ?? performance.now()) - turn.shownAt - (turn.choosingMs ?? 0);
  const thought = turn.isUntimed || now.tries ? null : Math.max(Math.round(thinking), 0);
  const isLast = now.played.length + 1 === all(".round").length;
  const needsReply = (kind === "problem" && !right) || isLast || !("ahead" in find("#hand").dataset);
  const move = { kind, card, right, thought, spent: takeSpent(), ...(kind === "problem" && { answer }) };
  const played = now.played.length;
  post(move, { atOnce: needsReply });
  draw();
  if (now.played.length > played) react(now.last);
  else if (right === false) reactToMiss();
}

function react([own, other]) {
  const says = otherSeat().querySelector(".says");
  if (says) says.textContent = own > 2 ? says.dataset.nice : other > 2 && own ? says.dataset.ahead : "";
  gain(ownSeat(), own);
  gain(otherSeat(), other);
  playCue(own > 1 ? "prize" : own ? "right" : "move");
  say(all(".seat").map((seat) => seat.querySelector("strong").textContent + seat.querySelector(".stars").textContent).join(". "));
  if (!calm.matches) find("#asked").animate({ opacity: [0.4, 1], transform: ["translateY(0.75rem)", "none"] }, 140);
}

function reactToMiss() {
  const says = otherSeat().querySelector(".says");
  if (says) says.textContent = says.dataset.cheer;
  shake(find("#asked"));
  playCue("miss");
  say(find("#try-again").textContent);
}

// With a classmate, a round is settled only when both have played it.
let settled = {};
function noteSettled() {
  const { settled: count, last, ahead } = find("#hand").dataset;
  if (ahead === undefined && settled.path === location.pathname && count > settled.count) {
    const [own, other] = last.split(" ").map(Number);
    gain(ownSeat(), Math.max(own - 1, 0)); // The star for being right came at once.
    gain(otherSeat(), other);
  }
  settled = { path: location.pathname, count: Number(count) };
}

// Ahead of htmx, which would post the form and wait.
play.addEventListener(
  "submit",
  (event) => {
    if (!find("#hand")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!find("#lesson:not([hidden])")) submit("problem");
  },
  true,
);

play.addEventListener("input", ({ target }) => {
  if (!find("#hand")) return;
  if (target.name === "card") return choose(target.value);
  if (target.id !== "answer") return;
  turn.firstKeyAt = target.value ? (turn.typed ? turn.firstKeyAt : performance.now()) : undefined;
  turn.typed = target.value;
});

play.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#skip")) {
    event.preventDefault();
    submit("skip");
  }
  const side = target.closest("#asked [data-choice]");
  if (side) {
    Object.assign(turn, { typed: side.dataset.choice, firstKeyAt: undefined });
    submit("problem");
  }
  if (target.closest("#show-me")) turn.isUntimed = true;
  // Tapping the card that is chosen already would take the focus from its answer.
  if (target.matches(".held input")) find("#answer").focus({ preventScroll: true });
});

// The arrow keys pick a card, while nothing is typed.
play.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!by || event.target.id !== "answer" || !find("#hand") || turn.typed) return;
  event.preventDefault();
  const held = all(".held label:not([hidden]) input").map(({ value }) => value);
  choose(held[(held.indexOf(turn.card) + by + held.length) % held.length]);
});

document.addEventListener("visibilitychange", () => (turn.isUntimed = true));
