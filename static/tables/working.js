// A sum that is worked in parts, as _working.html describes. It dispatches `worked` at the end.
import { readOut } from "../site/speech.js";
import { shake } from "./motion.js";
import { isSame, judge } from "./numbers.js";
import { playCue } from "./sound.js";

const BEAT_MS = 2200;
const TRIES_UNTIL_TOLD = 2;
let reached = {}; // How far the child is into the latest, which a refresh draws afresh.

customElements.define(
  "worked-sum",
  class extends HTMLElement {
    connectedCallback() {
      if (!this.closest("#lesson")) this.start();
    }

    disconnectedCallback() {
      clearTimeout(this.timer);
    }

    start() {
      clearTimeout(this.timer);
      const { mode, key } = this.dataset;
      // The last part's answer is the problem's, so it is asked in the problem's own blank.
      this.steps = [...this.querySelectorAll(".parts > :not(.last)"), this];
      const name = `${location.pathname} ${key}`;
      if (mode === "watch") return this.show(-1);
      if (reached.name !== name) reached = { name, place: mode === "alone" ? this.steps.length - 1 : 0 };
      this.show(reached.place);
    }

    blankOf(step) {
      return step.querySelector(step === this ? ".terms .blank" : ".blank");
    }

    // The steps before `place` are answered, and those after it are out of sight.
    show(place) {
      const [step, isWatched] = [this.steps[place], this.dataset.mode === "watch"];
      const last = this.querySelector(".last");
      this.place = place;
      this.tries = 0;
      this.classList.toggle("begun", place >= 0);
      this.classList.toggle("done", place >= this.steps.length);
      this.steps.forEach((each, number) => {
        const blanks = [this.blankOf(each), each === this && last && this.blankOf(last)];
        for (const blank of blanks.filter(Boolean)) {
          blank.textContent = number < place ? (each.dataset.answer ?? "?") : "?";
          blank.classList.toggle("filled", number < place);
        }
        (each === this ? last : each)?.classList.toggle("to-come", number > place);
      });
      if (place >= this.steps.length) return this.finish();
      const asked = step === this ? last : step;
      if (place === 0 && this.dataset.mode !== "alone") readOut(`${this.querySelector(".advice").textContent} ${asked?.textContent ?? ""}`);
      else if (asked && this.dataset.mode !== "alone") readOut(asked.textContent);
      if (isWatched) this.timer = setTimeout(() => this.show(place + 1), place < 0 ? BEAT_MS / 2 : BEAT_MS);
      else this.ask(step);
    }

    ask(step) {
      reached.place = this.place;
      const blank = this.blankOf(step);
      if (!blank) return document.querySelector("#play:not([data-stage=typing]) #answer, [data-stage=typing] #typed")?.focus();
      const field = Object.assign(document.createElement("input"), { id: "part", className: "slot", autocomplete: "off", inputMode: "none", placeholder: "?" });
      field.setAttribute("aria-label", step === this ? this.dataset.says : step.textContent);
      field.oninput = () => isSame(field.value, step.dataset.answer) && this.check(field.value);
      field.onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        this.check(field.value);
      };
      this.onclick = ({ target }) => step === this && target.closest("[data-choice]") && this.check(target.closest("[data-choice]").dataset.choice);
      blank.replaceChildren(field);
      if (this.closest("#lesson") || this.place > 0) field.focus();
    }

    check(typed) {
      const [field, { answer }] = [this.querySelector("#part"), this.steps[this.place]?.dataset ?? {}];
      if (!field || !typed.trim()) return;
      if (judge(typed, answer)) {
        playCue("right");
        return this.show(this.place + 1);
      }
      shake(field);
      field.value = "";
      if (this.dataset.mode === "alone") {
        this.dataset.mode = "together";
        this.show(0);
      } else if (++this.tries >= TRIES_UNTIL_TOLD) {
        field.placeholder = answer;
        field.toggleAttribute("data-is-told", true);
        readOut(answer);
      }
    }

    finish() {
      readOut(this.dataset.answer);
      this.dispatchEvent(new CustomEvent("worked", { bubbles: true }));
    }
  },
);
