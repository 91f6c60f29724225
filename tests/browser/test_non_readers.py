"""A six-year-old who cannot read: few words, a demonstration, and a voice."""

import pytest
from playwright.sync_api import expect

from games.engine.arithmetic import Operation
from tests.browser.axe import assert_accessible
from tests.browser.hand import Hand
from tests.browser.test_read_aloud import FAKE_SPEECH, LOCAL, REMOTE, offer
from tests.browser.test_skills import TappingPage
from tests.classroom.practice.making import turn_on
from tests.playing import computer, open_game, person, play_until

MOST_WORDS = 10
# Every run of letters that takes up room on the page, names and header included.
WORDS_IN_SIGHT = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    const isClipped = (part) => part && (getComputedStyle(part).clipPath !== "none" || isClipped(part.parentElement));
    while (texts.nextNode()) {
        const range = new Range(), parent = texts.currentNode.parentElement;
        range.selectNode(texts.currentNode);
        if (range.getBoundingClientRect().width && parent.checkVisibility() && !isClipped(parent)) {
            words.push(...(texts.currentNode.data.match(/\\p{L}[\\p{L}’]*/gu) ?? []));
        }
    }
    return words;
}"""  # noqa: E501


class Counting(TappingPage):
    """Counts the words before every tap."""

    def count(self):
        words = self.page.evaluate(WORDS_IN_SIGHT)
        assert "Ada" in words
        assert len(words) <= MOST_WORDS, words

    def press(self, selector):
        self.count()
        super().press(selector)

    def choose_two_cards(self, operation):
        """The smaller first."""
        cards = sorted(self.view.workspace.pieces, key=lambda piece: piece.value)
        self.choose_step(cards[0].id, operation, cards[-1].id)
        return cards[0].value, cards[-1].value

    def stumble(self):
        """Misses until told, takes every hint, and starts again."""
        total = sum(self.choose_two_cards(Operation.ADD))
        for answer in (total + 1, total + 2, total + 3, total):
            self.tap_in(answer)
        while self.view.workspace.can_hint:
            self.send("#hint")
        self.send("#undo")


def sit(visit, student, skill, game="quad", turns=1, **device):
    table = open_game(game, [person(student), computer()], skill=skill, turns=turns, rounds=turns)
    return Counting(visit(student.user, **device), table)


@pytest.mark.parametrize(
    ("game", "skill"),
    [("quad", "within-10"), ("quad", "within-20"), ("beat-the-dealer", "within-10")],
)
def test_no_phase_of_the_first_skills_shows_over_ten_words(visit, student, game, skill):
    is_first = skill == "within-10"
    child = sit(visit, student, skill, game, turns=2 if is_first else 1).open()
    if is_first:
        child.stumble()
        assert_accessible(child.page)
    if is_first and game == "quad":
        child.press("#pass")
        child.send("#really-pass")
    while child.seat.awaited:
        child.make_best_move()

    expect(child.page.locator("#look-back")).to_be_visible()
    child.count()


def test_waiting_and_a_pause_show_as_few(visit, student, classmate):
    seats = [person(student), person(classmate)]
    table = open_game("quad", seats, skill="within-10", turns=1)
    play_until(table, lambda table: not table.seating[0].awaited)
    child = Counting(visit(student.user), table).open()
    child.count()

    student.school_class.paused = True
    student.school_class.save()
    child.open().wait_until_shown(".glance", "Look up!")
    child.count()


def test_a_step_that_would_go_below_zero_is_turned_round(visit, student):
    child = sit(visit, student, "within-20").open()
    small, big = child.choose_two_cards(Operation.SUBTRACT)
    child.enter("#answer", str(big - small))
    child.press("#check")
    child.wait_until_shown("[data-slot=left]", str(big))
    for _digit in str(big - small):
        child.press("[data-erase]")
    expect(child.page.locator("#answer")).to_have_value("")
    child.tap_keys(str(big - small))

    child.send("#check")

    assert child.view.workspace.steps[0].result == big - small


def test_later_skills_keep_their_words(visit, student):
    page = sit(visit, student, "times-2-5-10").open().page
    assert "Hint" in page.evaluate(WORDS_IN_SIGHT)
    expect(page.locator("turn-demonstration")).to_have_count(0)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_first_turn_is_shown_without_words(visit, student, motion):
    child = sit(visit, student, "within-10", reduced_motion=motion)
    child.page.clock.install()
    child.page.goto(child.table.get_absolute_url())
    shown = child.page.locator("turn-demonstration:visible")
    expect(shown).to_have_attribute("data-beat", "0")
    child.count()
    child.page.clock.pause_at(child.page.evaluate("Date.now()") / 1000 + 1)

    seen = set()
    for _beat in range(16):
        child.page.clock.run_for(1100)
        seen.add("".join(shown.locator(".sum").inner_text().split()))
        assert not any(map(str.isalpha, shown.inner_text()))
    assert seen >= {"2", "2+", "2+3=", "2+3=5", "5+4=", "5+4=9"}
    gliding = shown.locator(".finger").evaluate("each => getComputedStyle(each).transitionDuration")
    assert gliding.startswith("0s") == (motion == "reduce")

    shown.get_by_role("button", name="Pause the example").click()
    child.page.clock.run_for(1100)
    beat = shown.get_attribute("data-beat")
    child.page.clock.run_for(3300)
    assert shown.get_attribute("data-beat") == beat


def test_beat_the_dealers_demonstration_takes_a_card(visit, student):
    child = sit(visit, student, "within-10", "beat-the-dealer")
    child.page.clock.install()
    page = child.open().page
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.click(".table-header [popovertarget=how-to-play]")
    held = []
    for _beat in range(3):
        held.append(page.locator("turn-demonstration .card:visible").count())
        page.clock.run_for(1700)
    assert (held[0], held[-1]) == (2, 3)


def last_said(page):
    return page.evaluate("speechSynthesis.spoken.at(-1)?.[0]")


@pytest.mark.parametrize("chosen", [True, False])
def test_prompts_read_themselves_if_the_teacher_chose_and_only_in_a_local_voice(
    visit, student, chosen
):
    turn_on(student.school_class, grade=1, read_aloud=chosen)
    child = sit(visit, student, "within-10")
    page = child.page
    page.add_init_script(FAKE_SPEECH)
    child.open()
    offer(page, REMOTE)
    said = [last_said(page)]

    offer(page, REMOTE, LOCAL)
    said.append(last_said(page))
    small, big = child.choose_two_cards(Operation.ADD)
    said.append(last_said(page))

    if not chosen:
        assert said == [None] * 3
        return
    assert said[0] is None
    assert said[1].startswith(f"Make {child.view.target} with every card. Tap a card.")
    assert said[2] == f"{small} plus {big}. What does it make?"
    assert {voice for _text, voice in page.evaluate("speechSynthesis.spoken")} == {"local"}


@pytest.mark.parametrize("skill", ["count", "within-5"])
def test_a_lesson_and_a_hand_need_no_reading(visit, student, skill):
    seat = person(student)
    seat.lesson = skill
    table = open_game("salute", [seat, computer()], skill=skill, rounds=3)
    child = Counting(visit(student.user), table)
    child.page.clock.install()
    hand = Hand(child.open().page)
    for act in (child.count, hand.do_the_lesson, child.count, hand.miss, child.count):
        act()
    assert_accessible(child.page)
