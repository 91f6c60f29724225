"""Playing War or Salute as a child would, knowing only what the page holds."""

from playwright.sync_api import expect

WRONG = "987"


class Hand:
    def __init__(self, page, *, by_touch=False):
        self.page, self.by_touch = page, by_touch

    @property
    def answer(self):
        chosen = self.page.locator("[name=card]:checked")
        return chosen.evaluate("radio => radio.parentElement.dataset.answer")

    def type(self, text):
        if not self.by_touch:
            return self.page.keyboard.type(text.replace("−", "-"))
        for key in text.replace("\N{NO-BREAK SPACE}", " "):
            self.page.tap(f"#keypad [data-key='{key}']")
        return None

    def enter(self, text):
        self.type(text)
        self.page.tap("#check-key") if self.by_touch else self.page.keyboard.press("Enter")

    def play(self, cards):
        for _card in range(cards):
            self.enter(self.answer)

    def miss(self):
        self.enter(WRONG)
        expect(self.page.locator("#help")).to_be_visible()

    def do_the_parts(self):
        while (part := self.page.locator("#part")).count():
            self.type(part.evaluate("field => field.closest('[data-answer]').dataset.answer"))

    def do_the_lesson(self):
        """The page's clock must have been installed."""
        self.page.clock.run_for(20_000)
        self.page.click("#lesson-next")
        while self.page.is_visible("#lesson"):
            self.do_the_parts()
            self.page.clock.run_for(1200)
