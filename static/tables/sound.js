// A few soft notes. Off until a child turns it on, and off again for the next child.

const toggle = document.getElementById("sound");
const TUNES = { right: [660, 880], prize: [660, 880, 1175], miss: [330], win: [523, 659, 784, 1047], move: [520] };
const NOTE_SECONDS = 0.12;
let audio;

const isOn = () => sessionStorage.getItem("sound") === toggle.dataset.player;

export function playCue(cue = document.querySelector("#live [data-cue]")?.dataset.cue ?? "move") {
  if (!isOn()) return;
  audio ??= new AudioContext();
  TUNES[cue].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

toggle.addEventListener("click", () => {
  sessionStorage.setItem("sound", isOn() ? "" : toggle.dataset.player);
  toggle.setAttribute("aria-pressed", isOn());
  playCue("right");
});
toggle.setAttribute("aria-pressed", isOn());
