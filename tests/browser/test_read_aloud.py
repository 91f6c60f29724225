"""Reading aloud. A headless browser has no voices, so its speech is faked."""

from playwright.sync_api import expect

FAKE_SPEECH = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", {
    value: Object.assign(new EventTarget(), {
        voices: [],
        spoken: [],
        speaking: false,
        getVoices() { return this.voices; },
        speak({ text, voice }) { this.spoken.push([text, voice.name]); this.speaking = true; },
        cancel() { this.speaking = false; },
    }),
});
"""
REMOTE = {"name": "remote", "lang": "en-US", "localService": False, "default": True}
FRENCH = {"name": "French", "lang": "fr-FR", "localService": True}
LOCAL = {"name": "local", "lang": "en-GB", "localService": True}


def offer(page, *voices):
    page.evaluate(
        """voices => {
            speechSynthesis.voices = voices;
            speechSynthesis.dispatchEvent(new Event("voiceschanged"));
        }""",
        list(voices),
    )


def test_only_a_local_voice_in_the_pages_language_reads_and_a_second_tap_stops_it(visit):
    page = visit()
    page.add_init_script(FAKE_SPEECH)
    page.goto("/")
    button = page.get_by_role("button", name="Read it to me")
    offer(page, REMOTE, FRENCH)
    expect(button).to_be_hidden()

    offer(page, REMOTE, FRENCH, LOCAL)
    button.click()
    assert page.evaluate("speechSynthesis.speaking")
    button.click()
    assert not page.evaluate("speechSynthesis.speaking")
    assert page.evaluate("speechSynthesis.spoken") == [["Type your class code", "local"]]
