// The table page. Each part has a module of its own, and hears here when the table is redrawn.
import { announce, keepFocus } from "./announce.js";
import { restartSpending } from "./clock.js";
import "./demonstration.js";
import { drawEntry, noteEntries } from "./entry.js";
import { drawHand } from "./hand.js";
import "./keypad.js";
import { animate, forgetMotions, notePlaces } from "./motion.js";
import "./onward.js";
import "./pacing.js";
import { notePresence } from "./presence.js";
import { noteScroll, restoreScroll } from "./scrolling.js";
import "./sending.js";
import { playCue } from "./sound.js";
import "./working.js";

const region = document.getElementById("live");
let hadFocus = false;
let wasStopped = false;

region.addEventListener("live:swap", () => {
  hadFocus = region.contains(document.activeElement);
  noteEntries();
  notePlaces();
  noteScroll();
});

// A refresh settles a moment after it is swapped in, and what is typed meanwhile must stay.
region.addEventListener("input", noteEntries);

// A quick game's table is ahead of the server's, so it is put right before anything is painted.
region.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target === region) drawHand({ wereRefused: detail.xhr?.status >= 400 });
});

// Settling comes after live.js has put back whatever a refresh would have wiped.
region.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== region) return announce();
  const sent = detail.requestConfig?.verb === "post" ? detail.requestConfig.formData : null;
  // hand.js has answered these moves already, unless they were the game's last.
  const ownMove = Boolean(sent) && !document.getElementById("hand");
  const moveKind = ownMove ? sent.get("kind") : null;
  drawEntry(moveKind);
  restoreScroll(moveKind, { ownMove });
  animate();
  keepFocus({ ownMove, hadFocus });
  announce({ again: ownMove });
  notePresence();
  closePopoversIfStopped();
  if (ownMove) playCue();
});

// Or "How to play" would cover the teacher's pause.
function closePopoversIfStopped() {
  const { held, rounds } = document.getElementById("game").dataset;
  const isStopped = held !== undefined || rounds === "between";
  if (isStopped && !wasStopped) {
    for (const button of document.querySelectorAll("[popovertargetaction=hide]")) if (button.offsetWidth) button.click();
    document.activeElement.blur(); // So that the answer takes the keyboard again afterwards.
  }
  wasStopped = isStopped;
}

function arrive() {
  restartSpending();
  forgetMotions();
  drawEntry();
  drawHand();
  restoreScroll();
  animate();
  notePresence();
  // A first game's wordless example.
  if (document.querySelector("[data-opens-itself]")) document.querySelector("[popovertarget=how-to-play]").click();
}

document.getElementById("how-to-play").addEventListener("toggle", ({ target, newState }) => {
  if (newState === "closed") target.removeAttribute("data-opens-itself");
});

region.addEventListener("live:moved", () => {
  arrive();
  if (!document.getElementById("hand")) keepFocus({ ownMove: true });
  announce();
});

document.getElementById("like-sum").addEventListener("toggle", ({ target, newState }) => {
  if (newState === "open") return;
  target.lastElementChild.replaceChildren();
  document.querySelector("#part, #asked #answer")?.focus({ preventScroll: true });
});

document.addEventListener("htmx:sendError", ({ detail: { target } }) => {
  if (target.id === "like-sum-working") target.textContent = target.dataset.offline;
});

arrive();
announce({ silently: true });
