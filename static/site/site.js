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

// Menus that share a long list of options get them from one <template>, each when first used.
function fillMenu({ target: menu }) {
  if (!menu.matches?.("select[data-options]")) return;
  const { value, dataset } = menu;
  const shared = document.getElementById(dataset.options).content.cloneNode(true);
  const option = (parent, wanted) => parent.querySelector(`option[value="${wanted}"]`);
  if (dataset.without) option(shared, dataset.without).remove();
  if (option(shared, value)) option(menu, value).remove();
  shared.querySelectorAll("optgroup").forEach((group) => group.children.length || group.remove());
  menu.append(shared);
  menu.value = value;
  delete dataset.options;
}

for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, fillMenu);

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
