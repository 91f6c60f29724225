// Tells the server that the child is here and working, so that classmates cannot hand their seat over.
import { say } from "./announce.js";

const urls = document.getElementById("play").dataset;
const reminder = document.getElementById("still-here");
const REPORT_EVERY_MS = 20000;
const WAITING_EVERY_MS = 10000;
const REMIND_AFTER_MS = 55000; // Well before the others are offered a stand-in.
let reportedAt = 0;
let reminderTimer, helloTimer;
let waitingFor;

const game = () => document.getElementById("game");
const is = (state) => state in game().dataset;
const mayWork = () => is("awaited") && !is("held");

function report(url) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", game().elements.csrfmiddlewaretoken.value);
  navigator.sendBeacon(url, body);
}

function restartClock() {
  reportedAt = Date.now();
  reminder.hidden = true;
  clearTimeout(reminderTimer);
  if (is("shared") && mayWork()) reminderTimer = setTimeout(remind, REMIND_AFTER_MS);
}

function remind() {
  reminder.hidden = false;
  say(reminder.textContent);
}

function working() {
  report(urls.workingUrl);
  restartClock();
}

// The server restarts its own clock with each move, and when it begins to wait for this seat.
export function notePresence() {
  const now = mayWork() && game().dataset.count;
  if (now !== waitingFor) restartClock();
  waitingFor = now;
  // Another tab has closed, and said goodbye for them both.
  if (is("away") && !document.hidden) sayHereSoon();
}

// Delayed, so that after a reload it arrives later than the old page's goodbye.
function sayHereSoon() {
  clearTimeout(helloTimer);
  helloTimer = setTimeout(working, 2000);
}

if (urls.workingUrl) {
  for (const type of ["pointerdown", "click", "keydown", "focusin"]) {
    // A quick game's own moves say so often enough.
    addEventListener(type, () => mayWork() && (is("shared") || !document.getElementById("hand")) && Date.now() - reportedAt > REPORT_EVERY_MS && working());
  }
  addEventListener("pagehide", () => report(urls.awayUrl));
  addEventListener("pageshow", sayHereSoon);
  // At a table that waits for players these keep the seat, and each may lead to a fuller table.
  setInterval(() => !document.hidden && document.getElementById("start-now") && working(), WAITING_EVERY_MS);
  notePresence();
}
