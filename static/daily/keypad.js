// The on-screen keys of a two-card question. With them, a tablet keeps its own keyboard away.
const keys = document.getElementById("keys");
const field = document.getElementById("answer");

keys.hidden = false;
field.inputMode = "none";

// Leaves the caret in the field, so that keys and keyboard can be mixed.
keys.addEventListener("mousedown", (event) => event.preventDefault());

keys.addEventListener("click", ({ target }) => {
  const key = target.closest("button");
  if (key) field.value = key.dataset.key ? field.value + key.dataset.key : field.value.slice(0, -1);
});
