// Small behaviors that any page can ask for with a data attribute.
import "./popovers.js";
import "./speech.js";

async function copy(button) {
  const source = document.querySelector(button.dataset.copy);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // The clipboard API is missing over plain HTTP, as on a classroom's own network.
  if (navigator.clipboard) await navigator.clipboard.writeText(textAt(button.dataset.copy));
  else if (!document.execCommand("copy")) return;
  document.getElementById("site-status").textContent = button.dataset.copied ?? "";
  button.classList.add("copied");
}

function textAt(selector) {
  const source = document.querySelector(selector);
  return (source.value ?? source.innerText).trim();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print], [data-copy]");
  if (!button) return;
  if ("print" in button.dataset) print();
  else copy(button);
});

// Devices are shared, so Back must never bring up the last child's page from memory.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

// On paper, nothing can be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], .no-print)");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
