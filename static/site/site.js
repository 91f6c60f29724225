// Small behaviors that any page can ask for with a data attribute.
import "./popovers.js";

const speech = window.speechSynthesis;

// Other voices send the text to a server, and the site contacts no other host.
function localVoice() {
  const language = document.documentElement.lang.slice(0, 2);
  const voices = (speech?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.startsWith(language),
  );
  return voices.find((voice) => voice.default) ?? voices[0];
}

// Voices skip some signs, and read 3/4 as a date. A page that shows sums gives the words for them.
const SIGNS = { negative: /−(?=[\d(])/g, minus: /−/g, plus: /\+/g, times: /×/g, divide: /÷/g, equals: /=/g, over: /\/(?=\d)/g };

function inWords(selector) {
  const source = document.querySelector(selector);
  const words = document.getElementById("sign-words")?.dataset;
  // A drawing's labels make no sense in a row.
  const drawings = [...source.querySelectorAll("figure svg")];
  for (const drawing of drawings) drawing.style.display = "none";
  let text = textAt(selector);
  for (const drawing of drawings) drawing.style.display = "";
  if (!words) return text;
  for (const [name, sign] of Object.entries(SIGNS)) text = text.replace(sign, ` ${words[name]} `);
  return text.replace(/ +/g, " ").trim();
}

function speak(button) {
  const voice = localVoice();
  if (!voice) return;
  if (speech.speaking) return speech.cancel();
  const utterance = new SpeechSynthesisUtterance(inWords(button.dataset.speak));
  speech.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 }));
}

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

function noteVoice() {
  document.documentElement.classList.toggle("can-speak", Boolean(localVoice()));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print], [data-copy], [data-speak]");
  if (!button) return;
  if ("print" in button.dataset) print();
  else if ("copy" in button.dataset) copy(button);
  else speak(button);
});

noteVoice();
speech?.addEventListener?.("voiceschanged", noteVoice);
addEventListener("pagehide", () => speech?.cancel());

// Devices are shared, so Back must never bring up the last child's page from memory.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
