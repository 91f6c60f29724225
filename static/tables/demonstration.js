// Plays the wordless first turn in _demonstration.html, a beat at a time, round and round.

const BEAT_MS = 1100;
const TAP_MS = 550; // The hand arrives, and then its tap takes effect.

customElements.define(
  "turn-demonstration",
  class extends HTMLElement {
    connectedCallback() {
      const pause = this.querySelector("button");
      const isPaused = () => pause.getAttribute("aria-pressed") === "true";
      pause.onclick = () => pause.setAttribute("aria-pressed", !isPaused());
      this.beat = 0;
      this.show();
      this.timer = setInterval(() => {
        // One that is out of sight begins again when it is opened.
        if (!this.offsetWidth) this.beat = -1;
        else if (!isPaused()) this.advance();
      }, BEAT_MS);
    }

    disconnectedCallback() {
      clearInterval(this.timer);
    }

    advance() {
      this.beat = (this.beat + 1) % Number(this.dataset.beats);
      const spot = this.querySelector(`[data-pointed~="${this.beat}"]:not([hidden])`);
      if (!spot) return this.show();
      const [to, scene] = [spot, this.querySelector(".scene")].map((part) => part.getBoundingClientRect());
      const [x, y] = [to.x - scene.x + to.width / 2, to.y - scene.y + to.height * 0.6];
      Object.assign(this.querySelector(".finger").style, { left: `${x}px`, top: `${y}px` });
      setTimeout(() => this.show(), TAP_MS);
    }

    show() {
      const within = (span) => {
        const [first, last = Infinity] = span.split("-").map(Number);
        return first <= this.beat && this.beat <= last;
      };
      for (const part of this.querySelectorAll("[data-shown]")) part.hidden = !within(part.dataset.shown);
      for (const part of this.querySelectorAll("[data-pointed]")) {
        const pointed = part.dataset.pointed.split(" ").includes(String(this.beat));
        part.classList.toggle("lit", pointed || ("lit" in part.dataset && within(part.dataset.lit)));
      }
      this.dataset.beat = this.beat;
    }
  },
);
