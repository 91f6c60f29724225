// Deals, flips, merges and paces. Each thing moves once, however often the table is redrawn.

export const calm = matchMedia(document.documentElement.matches(".calm") ? "all" : "(prefers-reduced-motion: reduce)");
const BEAT_MS = 900;
const LONGEST_STORY_MS = 9000;
const SPRING = "cubic-bezier(0.3, 1.4, 0.5, 1)";
const CONFETTI = "older" in document.body.dataset ? {} : { celebrate: 60, sparkle: 14 };

const all = (selector) => [...document.querySelectorAll(`#live ${selector}`)];
let seen = new Set();
let places = new Map();
let widths = new Map();

export function notePlaces() {
  places = new Map(all("[data-travels]").map((part) => [part.id, { part, box: part.getBoundingClientRect() }]));
  widths = new Map(all("[data-grows]").map((part) => [part.id, part.getAttribute("width")]));
}

export function forgetMotions() {
  [seen, places, widths] = [new Set(), new Map(), new Map()];
  for (const scrap of document.querySelectorAll(".confetti")) scrap.remove();
}

export function shake(part) {
  const frames = calm.matches ? { opacity: [1, 0.4, 1] } : { transform: [0, -8, 8, -5, 0].map((x) => `translateX(${x}px)`) };
  part.animate(frames, 300);
}

// Stars fly from the prize to a seat, whose player jumps for a big one.
export function gain(seat, stars) {
  if (!stars) return;
  const pile = seat.querySelector(".stars");
  const [from, to] = [document.querySelector("#live .stage"), pile].map((part) => part.getBoundingClientRect());
  const count = Object.assign(decoration("gained"), { textContent: `+${stars}` });
  Object.assign(count.style, { left: `${to.x}px`, top: `${to.y}px` });
  count.animate({ opacity: [1, 1, 1, 0] }, 1300).onfinish = () => count.remove();
  if (calm.matches) return;
  if (stars > 1) seat.querySelector(".avatar").animate({ transform: ["none", "translateY(-30%) rotate(-8deg)", "none"] }, { duration: 500, easing: SPRING });
  for (let number = 0; number < stars; number++) {
    const star = decoration("flying-star");
    star.append(pile.firstElementChild.cloneNode(true));
    Object.assign(star.style, { left: `${to.x}px`, top: `${to.y}px` });
    const start = `translate(${from.x + from.width * 0.7 + 24 * number - to.x}px, ${from.y + 40 - to.y}px) scale(1.8)`;
    star.animate({ transform: [start, "none"] }, { duration: 450 + 90 * number, easing: "ease-in" }).onfinish = () => star.remove();
  }
}

export function animate() {
  const marked = all("[data-arrives]");
  const fresh = marked.filter((part) => !seen.has(part.dataset.arrives) && !places.has(part.id));
  seen = new Set(marked.map((part) => part.dataset.arrives));
  const arriving = (motion) => fresh.filter((part) => part.dataset.motion === motion);

  pace(arriving("pace"));
  if (calm.matches) return;
  arriving("deal").forEach(deal);
  arriving("flip").forEach(flip);
  arriving("pop").forEach(pop);
  for (const [motion, count] of Object.entries(CONFETTI)) if (arriving(motion).length) confetti(count);
  travel(arriving("pop").find((part) => part.dataset.piece));
  for (const part of all("[data-grows]")) {
    const [from, to] = [widths.get(part.id) ?? 0, part.getAttribute("width")];
    part.animate({ width: [`${from}px`, `${to}px`] }, { duration: 700, easing: "ease-out" });
  }
}

// Other players' working appears a line at a time. With reduced motion it does so without moving.
function pace(parts) {
  const beat = Math.min(BEAT_MS, LONGEST_STORY_MS / parts.length);
  parts.forEach((part, index) => {
    const frames = calm.matches ? { opacity: [0, 1] } : { opacity: [0, 1], transform: ["translateY(-8px)", "none"] };
    const delay = 300 + beat * Number(part.dataset.beat ?? index);
    part.animate(frames, { duration: 250, delay, fill: "backwards" });
  });
}

function deal(part, index, parts) {
  const delay = index * Math.min(70, 400 / parts.length);
  const frames = { opacity: [0, 1], transform: ["translate(-8rem, -5rem) rotate(-25deg)", "none"] };
  part.animate(frames, { duration: 320, delay, easing: "ease-out", fill: "backwards" });
}

function flip(part, index) {
  const frames = { transform: ["perspective(40rem) rotateY(90deg)", "none"] };
  part.animate(frames, { duration: 380, delay: 150 * (index + 1), easing: "ease-out", fill: "backwards" });
}

function pop(part) {
  part.animate({ transform: ["scale(0.5)", "none"] }, { duration: 380, easing: SPRING });
}

// What is still on the table slides to its new place, and what was used flies into the result.
function travel(result) {
  const offset = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  for (const [id, { part, box }] of places) {
    const successor = document.getElementById(id);
    if (successor) {
      const transform = [offset(box, successor.getBoundingClientRect()), "none"];
      successor.animate({ transform }, { duration: 300, easing: "ease-out" });
    } else if (result && part.dataset.piece) {
      const ghost = decoration("ghost");
      ghost.append(part.firstElementChild);
      Object.assign(ghost.style, { left: `${box.x}px`, top: `${box.y}px` });
      ghost.style.setProperty("--card-width", `${box.width}px`);
      const frames = { transform: ["none", offset(result.getBoundingClientRect(), box)], opacity: [1, 0] };
      ghost.animate(frames, { duration: 320, easing: "ease-in" }).onfinish = () => ghost.remove();
    }
  }
}

function confetti(count) {
  for (let index = 0; index < count; index++) {
    const scrap = decoration("confetti");
    scrap.style.left = `${Math.random() * 100}%`;
    const fallen = `translate(${Math.random() * 20 - 10}vw, 105vh) rotate(${Math.random() * 1080 - 540}deg)`;
    const frames = { transform: ["none", fallen] };
    const timing = { duration: 1800 + Math.random() * 1400, delay: Math.random() * 500, easing: "ease-in" };
    scrap.animate(frames, timing).onfinish = () => scrap.remove();
  }
}

function decoration(className) {
  const element = Object.assign(document.createElement("span"), { className });
  element.setAttribute("aria-hidden", "true");
  return document.body.appendChild(element);
}
