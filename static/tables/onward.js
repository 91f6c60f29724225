// Going on to the next game in this same document, so that nothing flashes between the two.
// What is marked data-follows is taken from the next game's page, or only its attributes are.

const play = document.getElementById("play");
const region = document.getElementById("live");
let isGoing = false;

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

async function goOn(button) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: button.form.elements.csrfmiddlewaretoken.value });
  if (button.name) body.set(button.name, button.value);
  const reply = await fetch(button.formAction, { method: "POST", body });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (reply.status >= 500) throw new Error(reply.statusText);
  if (!page.getElementById("keypad")) return location.assign(reply.redirected ? reply.url : location.pathname);
  if (reply.redirected) history.replaceState(null, "", reply.url);
  document.title = page.title;
  document.body.className = page.body.className;
  for (const part of [region, ...document.querySelectorAll("[data-follows]")]) {
    const next = page.getElementById(part.id);
    copyAttributes(next, part);
    if (part.dataset.follows !== "attributes") part.replaceChildren(...next.childNodes);
  }
  htmx.process(region);
  region.dispatchEvent(new CustomEvent("live:moved"));
}

play.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-onward]");
  if (!button) return;
  event.preventDefault();
  if (isGoing) return;
  isGoing = true;
  button.setAttribute("data-sending", "");
  await goOn(button).catch(() => document.dispatchEvent(new CustomEvent("live:trouble")));
  button.removeAttribute("data-sending");
  isGoing = false;
});
