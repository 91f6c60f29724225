// A quick game's moves, from when they are made until the table is drawn with them in it.
// They are numbered, so sending one twice is safe, and they outlast a reload or a lost network.

const region = document.getElementById("live");
const AT_ONCE = 5;
const LONGEST_WAIT_MS = 30000;
const CALL_IN_MS = 1500;
const RETRY_MS = 10000;
const KEPT_MS = 24 * 60 * 60 * 1000;
const PREFIX = "moves:";

let key = "";
let moves = []; // Each has `count`, the number of the seat's moves before it.
let saved = 0; // How many of the seat's moves the server is known to have.
let isSending = false;
let timer = null;
let calledInUntil = 0;

const game = () => document.getElementById("game");
const unsent = () => moves.filter((move) => move.count >= saved);

for (const name of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
  if (Date.now() - JSON.parse(localStorage.getItem(name)).at > KEPT_MS) localStorage.removeItem(name);
}

function keep() {
  if (unsent().length) localStorage.setItem(key, JSON.stringify({ at: Date.now(), moves }));
  else localStorage.removeItem(key);
}

// The moves that the table, as it has just been drawn, does not show yet.
export function notShown({ wereRefused = false } = {}) {
  const [seat, shown] = (game().dataset.count ?? "").split(":");
  const name = `${PREFIX}${location.pathname} ${seat}`;
  if (name !== key) [key, moves] = [name, JSON.parse(localStorage.getItem(name))?.moves ?? []];
  saved = Number(shown);
  moves = unsent();
  // A pause only holds them up, and so does the break between two rounds.
  const canWait = "held" in game().dataset || (game().dataset.rounds === "between" && !wereRefused);
  if (moves[0]?.count !== saved || (!canWait && (wereRefused || !document.getElementById("hand")))) moves = [];
  keep();
  sendInTime();
  return moves;
}

export function post(move, { atOnce }) {
  const count = moves.length ? moves[moves.length - 1].count + 1 : saved;
  moves.push({ ...move, count, atOnce });
  keep();
  sendInTime();
}

function sendInTime() {
  // A page that polls would hear too late that the teacher is stopping play.
  const mayBeStopped = Date.now() < calledInUntil || region.dataset.liveTransport === "polling";
  const enough = mayBeStopped || "rounds" in game().dataset ? 1 : AT_ONCE;
  if (unsent().length >= enough || unsent().some((move) => move.atOnce)) send();
  else if (unsent().length) timer ??= setTimeout(send, LONGEST_WAIT_MS);
}

function values() {
  const batch = unsent().map(({ kind, card, answer, thought, spent }) => ({ kind, card, answer, thought, spent }));
  return { seat: game().dataset.count.split(":")[0], count: saved, moves: JSON.stringify(batch) };
}

function send() {
  clearTimeout(timer);
  timer = null;
  if (isSending || !unsent().length || "held" in game().dataset) return;
  isSending = true;
  // `since` says that the page has foreseen how these go, and wants no reply unless there is news.
  const since = unsent().some((move) => move.atOnce) ? {} : { since: game().dataset.revision };
  const request = { source: game(), target: region, values: { ...values(), ...since } };
  const sentUpTo = moves[moves.length - 1].count + 1;
  const note = ({ detail: { xhr, requestConfig } }) => {
    if (!requestConfig.formData.has("moves") || xhr.status !== 204) return;
    game().dataset.revision = xhr.getResponseHeader("Revision");
    saved = sentUpTo;
    keep();
  };
  const before = saved;
  region.addEventListener("htmx:afterRequest", note);
  htmx
    .ajax("POST", game().getAttribute("action"), request)
    .catch(() => {})
    .finally(() => {
      region.removeEventListener("htmx:afterRequest", note);
      isSending = false;
      if (saved > before) sendInTime();
      else if (unsent().length) timer ??= setTimeout(send, RETRY_MS);
    });
}

function sendOnLeaving() {
  if (!unsent().length) return;
  const { csrfmiddlewaretoken: token } = game().elements;
  const body = new URLSearchParams({ ...values(), csrfmiddlewaretoken: token.value, since: game().dataset.revision });
  navigator.sendBeacon(game().getAttribute("action"), body);
}

document.addEventListener("live:back", send);
// The teacher may be about to stop play. See `call_in_answers`.
document.addEventListener("live:news", () => {
  calledInUntil = Date.now() + CALL_IN_MS;
  send();
});
document.addEventListener("visibilitychange", () => document.hidden && sendOnLeaving());
// The child may be about to sign out, after which the server would not take them.
document.querySelector(".table-header").addEventListener("pointerdown", send);
document.querySelector(".table-header").addEventListener("focusin", send);
