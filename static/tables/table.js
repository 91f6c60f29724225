// The table page. Each part has a module of its own, and hears here when the table is redrawn.
import { announce, keepFocus } from "./announce.js";
import { drawEntry, noteEntries } from "./entry.js";
import "./keypad.js";
import { animate, notePlaces } from "./motion.js";
import { notePresence } from "./presence.js";
import "./sending.js";
import { playCue } from "./sound.js";

const region = document.getElementById("live");
let hadFocus = false;

region.addEventListener("htmx:beforeSwap", () => {
  hadFocus = region.contains(document.activeElement);
  noteEntries();
  notePlaces();
});

// Settling comes after live.js has put back whatever a refresh would have wiped.
region.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== region) return announce();
  const ownMove = detail.requestConfig?.verb === "post";
  drawEntry(ownMove ? detail.requestConfig.formData.get("kind") : null);
  animate();
  keepFocus({ ownMove, hadFocus });
  announce({ again: ownMove });
  notePresence();
  if (ownMove) playCue();
});

drawEntry();
animate();
announce({ silently: true });
