"""Every game by touch alone, by keyboard alone, and without JavaScript."""

import pytest
from playwright.sync_api import expect

from games.tables.models import Answer
from tests.browser.scenes import SCENES
from tests.browser.table_page import ByTouch, TablePage, Tapping, play_first_and_last_turns
from tests.playing import choose_move, computer, open_game, person

MOST_TABS = 80


class ByKeyboard(Tapping):
    def press(self, selector):
        if "operation" in selector:
            return self.page.keyboard.press(selector[-3])
        if self.page.locator(selector).evaluate("it => it === document.activeElement"):
            self.page.keyboard.press("Shift")  # Or this Enter would be a bounce of the last one.
        self.tab_to(selector)
        return self.page.keyboard.press("Enter")

    def enter(self, selector, text):
        self.tab_to(selector)
        self.page.keyboard.type(text.replace("−", "-"))

    def send(self, selector):
        super().send(selector)
        assert self.page.evaluate("document.activeElement.closest('#live') !== null")

    def tab_to(self, selector):
        control = self.page.locator(selector)
        for _ in range(MOST_TABS):
            # 0 is the control itself, and 2 means that it comes before the focus.
            place = control.evaluate("it => document.activeElement.compareDocumentPosition(it)")
            if place == 0:
                return
            self.page.keyboard.press("Shift+Tab" if place & 2 else "Tab")
        pytest.fail(f"The keyboard cannot reach {selector}.")


def short_game(student, game):
    options = {"rounds": 2} if game == "beat-the-dealer" else {}
    return open_game(game, [person(student), computer()], **options)


@pytest.mark.parametrize("game", ["thirty-eight", "quad", "beat-the-dealer"])
@pytest.mark.parametrize("way", [ByTouch, ByKeyboard])
def test_every_printed_game_by_touch_alone_and_by_keyboard_alone(way, game, visit, student):
    page = visit(student.user, has_touch=way is ByTouch)
    seat = way(page, short_game(student, game)).open()

    play_first_and_last_turns(seat)

    assert seat.seat.answers_right == seat.seat.answers_asked > 0


@pytest.mark.parametrize(("way", "game"), [(ByTouch, "quad"), (ByKeyboard, "beat-the-dealer")])
def test_a_negative_step(way, game, visit, student):
    table = open_game(game, [person(student)], deal=([3, 7, 9], 5))
    seat = way(visit(student.user, has_touch=way is ByTouch), table).open()
    three, seven, nine = (piece.id for piece in seat.view.workspace.pieces)

    seat.step(three, "-", seven, -4)
    expect(seat.page.locator("#announcer")).to_contain_text("3 − 7 = −4")
    seat.step(nine, "+", "r1", 5)
    seat.send("#finish")

    assert list(Answer.objects.order_by("number").values_list("question", "correct")) == [
        ("3 − 7", True),
        ("9 + (−4)", True),
    ]


def test_a_typed_calculation_by_touch_alone(visit, student):
    options = {"arithmetic": "whole", "one_expression": True}
    table = open_game("quad", [person(student)], deal=([3, 4, 2], 14), **options)
    seat = ByTouch(visit(student.user, has_touch=True), table).open()

    seat.type_calculation("2×(3+4)")

    assert seat.seat.score == 100


def test_a_tap_shows_at_once_and_undo_takes_it_back(visit, student, classmate):
    seat = TablePage(visit(student.user), SCENES["dealer_build"](student, classmate)).open()
    page = seat.page
    first, second = seat.view.hand
    page.context.set_offline(True)

    seat.choose_step(first.code, "+", second.code)
    expect(page.locator(".slots")).to_have_text(f"{first.value}+{second.value}")
    expect(page.get_by_label(f"{first.value} + {second.value} =")).to_be_focused()
    page.click("#undo")

    expect(page.locator(".slots")).to_have_text("")
    expect(page.locator("#prompt")).to_contain_text("Tap a card.", use_inner_text=True)


def test_a_hint_a_new_card_and_undo_wipe_nothing(visit, student, classmate):
    seat = TablePage(visit(student.user), SCENES["dealer_build"](student, classmate)).open()
    page = seat.page
    first, second = seat.view.hand

    seat.choose_step(first.code, "+", second.code)
    seat.enter("#answer", str(first.value + second.value))
    seat.send("#hint")
    seat.send("#take-card")
    seat.send("#check")
    assert seat.seat.answers_right == 1

    seat.press("#type-instead")
    seat.enter("#typed", "4 + ")
    for button in ("#hint", "#take-card", "#undo"):
        seat.send(button)
        expect(page.locator("#typed")).to_have_value("4 + ")


def test_a_miss_puts_the_step_back_to_be_tried_again(visit, student, classmate):
    seat = TablePage(visit(student.user), SCENES["dealer_build"](student, classmate)).open()
    first, second = seat.view.hand

    seat.step(first.code, "+", second.code, first.value + second.value + 1)
    expect(seat.page.locator("#announcer")).to_contain_text("You are off by one.")
    expect(seat.page.locator("#answer")).to_be_focused()
    seat.answer(first.value + second.value)

    expect(seat.page.locator("#finish")).to_be_focused()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_asked_not_to(motion, moves, visit, student):
    page = visit(student.user, reduced_motion=motion)
    page.add_init_script("""
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            window.moved ||= "transform" in frames;
            return animate.call(this, frames, timing);
        };""")
    seat = TablePage(page, open_game("quad", [person(student)], deal=([6, 2], 8))).open()
    six, two = (piece.id for piece in seat.view.workspace.pieces)

    seat.step(six, "+", two, 8)
    seat.send("#finish")

    assert bool(page.evaluate("window.moved")) is moves


def test_sound_is_off_until_a_child_asks_for_it(visit, student, classmate):
    page = visit(student.user)
    page.add_init_script("OscillatorNode.prototype.start = () => { window.sounded = true };")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    seat = TablePage(page, SCENES["dealer_build"](student, classmate)).open()

    seat.send("#take-card")
    assert not page.evaluate("window.sounded")
    seat.press("#sound")
    page.evaluate("window.sounded = false")
    seat.send("#take-card")

    assert page.evaluate("window.sounded")


def test_the_forms_work_without_javascript(visit, student):
    table = open_game("beat-the-dealer", [person(student), computer()], rounds=2)
    seat = TablePage(visit(student.user, java_script_enabled=False), table).open()
    page = seat.page
    first, second = seat.view.hand

    page.get_by_label("First card").select_option(first.code)
    page.get_by_role("radio", name="+").check()
    page.get_by_label("Second card").select_option(second.code)
    seat.answer(first.value + second.value)
    while seat.seat.awaited:
        seat.make(choose_move(table, 0))

    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert seat.seat.accuracy == 100
