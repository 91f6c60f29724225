// The lesson before a hand: one worked sum after another. The server hears only how long it took.
import { readOut } from "../site/speech.js";

const play = document.getElementById("play");
const PAUSE_MS = 1100;
let place = {}; // Which lesson, and how far into it.
let whenOver;

const find = (selector) => play.querySelector(selector);
const stages = () => [...play.querySelectorAll(".stage-of-lesson")];

// Whether there is one still to finish.
export function showLesson(then) {
  if (place.path !== location.pathname) place = { path: location.pathname, number: 0 };
  whenOver = then;
  const stage = stages()[place.number];
  play.classList.toggle("in-lesson", Boolean(stage));
  if (find("#lesson")) find("#lesson").hidden = !stage;
  if (!stage) return false;
  for (const other of stages()) other.hidden = other !== stage;
  const working = stage.querySelector("worked-sum");
  const isWatched = working.dataset.mode === "watch";
  find("#lesson .moves").hidden = !isWatched;
  find("#lesson-next").disabled = true;
  readOut([stage.querySelector(".badge").textContent, working.dataset.says].join(" "));
  working.start();
  return true;
}

function next() {
  place.number += 1;
  if (!showLesson(whenOver)) whenOver();
}

play.addEventListener("worked", ({ target }) => {
  if (!target.closest("#lesson")) return;
  if (target.dataset.mode !== "watch") {
    const { number } = place;
    return setTimeout(() => place.number === number && find("#lesson") && next(), PAUSE_MS);
  }
  find("#lesson-next").disabled = false;
  find("#lesson-next").focus({ preventScroll: true });
});

play.addEventListener("click", ({ target }) => {
  if (target.closest("#lesson-next")) next();
  if (target.closest("#watch-again")) stages()[place.number].querySelector("worked-sum").start();
});
