// Makes sure that a move gets there. Sending one twice is safe: the server knows a repeat.

const region = document.getElementById("live");
const notSaved = document.getElementById("not-saved");
const NO_REPLY = [0, 502, 504];
let unsent = null;

region.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const lost = NO_REPLY.includes(xhr.status);
  unsent = lost && !requestConfig.formData.has("moves") ? requestConfig : null; // See outbox.js.
  notSaved.hidden = lost || xhr.status < 400 || [409, 422].includes(xhr.status);
  if (lost) document.dispatchEvent(new CustomEvent("live:trouble"));
  // Someone else has signed in on this device since the page was drawn.
  if ([403, 404].includes(xhr.status)) location.replace(location.pathname);
});

document.addEventListener("live:back", () => {
  if (!unsent) return;
  const { path, formData } = unsent;
  const source = document.getElementById("game");
  htmx.ajax("POST", path, { source, target: region, values: Object.fromEntries(formData) }).catch(() => {});
});
