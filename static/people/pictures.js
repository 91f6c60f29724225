// Keeps the first taps in the page, so that only the last one waits for the server.

const form = document.querySelector("[data-pictures]");
const slots = document.querySelectorAll(".slot");

form?.addEventListener("click", (event) => {
  const { name, value } = event.target.closest("button[name]") ?? {};
  if (!name) return;
  const taps = new FormData(form).getAll(name);
  if (taps.includes(value) || slots[slots.length - 1].matches(".filled")) {
    return event.preventDefault();
  }
  slots[taps.length].classList.add("filled");
  // Hidden rather than removed, so that the pictures stay where they are.
  document.querySelector("[data-missed]")?.classList.add("past");
  if (taps.length + 1 === slots.length) return;
  event.preventDefault();
  // A form is sent in the order of its fields, and the last tap's button must come last.
  const tap = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  form.querySelector("button").before(tap);
});
