// The keypad of a check, and choosing a card by tapping it.
const given = document.getElementById("given");

given.form.addEventListener("click", ({ target }) => {
  const { key, choice } = target.closest("[data-key], [data-choice]")?.dataset ?? {};
  if (key === undefined && !choice) return;
  given.value = choice ?? (key ? given.value + key : given.value.slice(0, -1));
  given.focus();
});
