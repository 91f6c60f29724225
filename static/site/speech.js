// Reading aloud: when a button asks, or by itself where the teacher has chosen that.

const speech = window.speechSynthesis;
const unasked = "readsAloud" in document.body.dataset;
let lastPrompt = "";
let unheard = ""; // Voices load late, and some browsers stay silent until the page is tapped.

// A language and its script, which keeps a Cantonese voice from a page in Simplified Chinese.
function writtenAs(tag) {
  const [known] = tag.replace("_", "-").match(/^[a-z]{2,3}\b(-([a-z]{2}|[a-z]{4})(?![a-z]))?/i) ?? [];
  const locale = known && new Intl.Locale(known).maximize();
  return locale && `${locale.language}-${locale.script}`;
}

// Other voices send the text to a server, and the site contacts no other host.
function localVoice() {
  const language = writtenAs(document.documentElement.lang);
  const voices = (speech?.getVoices() ?? []).filter(
    (voice) => voice.localService && writtenAs(voice.lang) === language,
  );
  // That of the device's own region, or else its usual one, or else that of the language's home.
  const home = new Intl.Locale(document.documentElement.lang).maximize();
  const of = (tag) => voices.find((voice) => voice.lang.replace("_", "-").toLowerCase() === tag.toLowerCase());
  const regional = navigator.languages.filter((tag) => tag.includes("-")).map(of).find(Boolean);
  return regional ?? voices.find((voice) => voice.default) ?? of(`${home.language}-${home.region}`) ?? voices[0];
}

// Voices skip some signs, and read 3/4 as a date. A page that shows sums gives the words for them.
const SIGNS = { negative: /−(?=[\d(])/g, minus: /−/g, plus: /\+/g, times: /×/g, divide: /÷/g, equals: /=/g };

function withSignsInWords(text) {
  const words = document.getElementById("sign-words")?.dataset;
  if (!words) return text;
  text = text
    .replace(/\((−[\d./]+)\)/g, "$1") // These only keep a negative number's sign with it.
    .replace(/\((?=[(−\d])/g, ` ${words.open}, `)
    .replace(/(\d)(\)+)/g, (_, digit, closing) => digit + `, ${words.close},`.repeat(closing.length))
    .replace(/(^|\s)\?/g, `$1${words.what}`)
    .replace(/(\d)\u00a0(?=\d+\/)/g, `$1 ${words.and} `);
  for (const [name, sign] of Object.entries(SIGNS)) text = text.replace(sign, ` ${words[name]} `);
  // A language that says the denominator first gives a pattern, such as "$2分之$1".
  text = text.replace(/(\d*)\/(\d+)/g, words.over.includes("$") ? words.over : `$1 ${words.over} $2`);
  return text.replace(/ +/g, " ").trim();
}

// Without what is only for the eye. A drawing's labels make no sense in a row.
export function wordsOf(source) {
  const drawings = [...source.querySelectorAll("figure svg, .glance, .to-come")];
  for (const drawing of drawings) drawing.style.display = "none";
  const text = source.innerText.replace(/[\u2066-\u2069]/g, "").trim();
  for (const drawing of drawings) drawing.style.display = "";
  return text;
}

function speak(text) {
  const voice = localVoice();
  if (!voice) return;
  speech.cancel();
  const utterance = new SpeechSynthesisUtterance(withSignsInWords(text));
  speech.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9, onstart: () => (unheard = "") }));
}

export function readOut(text) {
  if (!unasked) return;
  lastPrompt = promptNow();
  unheard = text;
  speak(text);
}

function promptNow() {
  const prompt = document.getElementById("prompt");
  return prompt ? wordsOf(prompt) : "";
}

export function readPrompt({ again = false } = {}) {
  const text = unasked && promptNow();
  if (text && (again || text !== lastPrompt)) readOut(text);
}

function noteVoice() {
  document.documentElement.classList.toggle("can-speak", Boolean(localVoice()));
  if (unheard) speak(unheard);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-speak]");
  if (button && speech.speaking) speech.cancel();
  else if (button) speak(wordsOf(document.querySelector(button.dataset.speak)));
  else if (unheard && !speech?.speaking) speak(unheard);
});

noteVoice();
speech?.addEventListener?.("voiceschanged", noteVoice);
// After the page's own scripts, which may choose what the prompt says.
document.addEventListener("DOMContentLoaded", () => readPrompt());
document.addEventListener("htmx:afterSettle", () => readPrompt());
addEventListener("pagehide", () => speech?.cancel());
