// How long things take, measured here so that the network's delays are no part of it.
// Nothing shows it to the child.

let lastAnswerAt = performance.now();

export const restartSpending = () => (lastAnswerAt = performance.now());

// The milliseconds since the last answer, or since the page came into view.
export function takeSpent() {
  const since = lastAnswerAt;
  return Math.round(restartSpending() - since);
}

document.addEventListener("visibilitychange", restartSpending);

document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  const isAnswer = ["step", "type", "answer"].includes(formData.get("kind"));
  if (isAnswer && !formData.has("spent")) formData.set("spent", takeSpent());
});
