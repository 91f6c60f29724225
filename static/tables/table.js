// The table page. Each part has a module of its own, and hears here when the table is redrawn.
import { announce, keepFocus } from "./announce.js";
import { drawEntry, noteEntries } from "./entry.js";
import "./keypad.js";
import { animate, notePlaces } from "./motion.js";
import "./pacing.js";
import { notePresence } from "./presence.js";
import { noteScroll, restoreScroll } from "./scrolling.js";
import "./sending.js";
import { playCue } from "./sound.js";

const region = document.getElementById("live");
let hadFocus = false;

region.addEventListener("live:swap", () => {
  hadFocus = region.contains(document.activeElement);
  noteEntries();
  notePlaces();
  noteScroll();
});

// A refresh settles a moment after it is swapped in, and what is typed meanwhile must stay.
region.addEventListener("input", noteEntries);

// Settling comes after live.js has put back whatever a refresh would have wiped.
region.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== region) return announce();
  const ownMove = detail.requestConfig?.verb === "post";
  const moveKind = ownMove ? detail.requestConfig.formData.get("kind") : null;
  drawEntry(moveKind);
  restoreScroll(moveKind);
  animate();
  keepFocus({ ownMove, hadFocus });
  announce({ again: ownMove });
  notePresence();
  if (ownMove) playCue();
});

drawEntry();
restoreScroll();
animate();
announce({ silently: true });
