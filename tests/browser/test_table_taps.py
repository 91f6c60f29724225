"""One tap makes one move, and no deliberate tap or typing is lost."""

import pytest
from playwright.sync_api import expect

from games.engine.answers import solve
from games.engine.moves import Deal, Pass
from tests.browser.scenes import SCENES
from tests.browser.table_page import TablePage
from tests.playing import computer, move, open_game, person, play_until, view_of

# The page's own clock stands still, so that a busy machine cannot stretch the gap between taps.
GAP_MS = 300


@pytest.fixture
def sit(visit, student):
    def sit(table):
        page = visit(student.user, has_touch=True)
        page.clock.install(time=0)
        page.clock.pause_at(1)
        return TablePage(page, table).open()

    return sit


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *selectors):
    """With none of the waiting that Playwright does for a control to be ready."""
    for selector in selectors:
        page.touchscreen.tap(*middle(page, selector))


def under_finger(page, x, y):
    return page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", [x, y])


def expect_moves(seat, count):
    expect(seat.page.locator("#game")).to_have_attribute("data-count", f"0:{count}")
    expect(seat.page.locator("[data-sending]")).to_have_count(0)
    assert seat.seat.move_count == count


def double_tap(seat, selector):
    """The second tap comes when the first has been answered. Returns where they fell."""
    x, y = middle(seat.page, selector)
    count = seat.seat.move_count
    seat.page.touchscreen.tap(x, y)
    expect_moves(seat, count + 1)
    seat.page.clock.run_for(GAP_MS)
    seat.page.touchscreen.tap(x + 6, y - 6)
    expect_moves(seat, count + 1)
    return x, y


@pytest.mark.parametrize("button", ["#take-card", "#hint"])
def test_a_double_tap_is_one_move_and_a_later_tap_is_another(button, sit, student, classmate):
    seat = sit(SCENES["dealer_build"](student, classmate))

    double_tap(seat, button)
    seat.page.clock.run_for(GAP_MS)
    tap(seat.page, button)

    expect_moves(seat, 2)


def test_a_double_tap_plays_one_card_of_38(sit, student):
    table = open_game("thirty-eight", [person(student), computer()], site_scores=True)
    seat = sit(play_until(table, lambda table: view_of(table, 0).round_number == 2))

    double_tap(seat, "button.piece")


def test_a_double_tap_does_not_skip_the_verdict(sit, student):
    table = open_game("quad", [person(student), computer()], joker_value=1)
    seat = sit(play_until(table, lambda table: view_of(table, 0).phase == "build"))
    tap(seat.page, "#pass")
    seat.page.clock.run_for(1000)

    x, y = double_tap(seat, "#really-pass")

    assert under_finger(seat.page, x, y) == "tap-cover"
    expect(seat.page.locator("#deal")).to_be_visible()


def test_a_double_tap_does_not_skip_the_result(sit, student):
    table = open_game("beat-the-dealer", [person(student), computer()], rounds=1)
    seat = sit(play_until(table, lambda table: view_of(table, 0).phase == "distance"))
    seat.enter("#answer", str(solve(seat.view.question)))
    posts = []
    seat.page.on("request", lambda request: posts.append(request.url.split("/")[-2]))

    x, y = double_tap(seat, "#check")

    expect(seat.page.locator(".outcome")).to_be_visible()
    assert "again" not in posts
    assert under_finger(seat.page, x, y) == "tap-cover"


def test_a_double_tap_does_not_reach_into_the_next_page(sit, student, classmate):
    seat = sit(SCENES["table_pass_the_device"](student, classmate))
    x, y = middle(seat.page, "#take-device")

    seat.page.touchscreen.tap(x, y)
    expect(seat.page.locator("#take-card")).to_be_visible()

    assert under_finger(seat.page, x, y) == "tap-cover"


def test_enter_pressed_twice_or_held_down_is_one_move(sit, student, classmate):
    seat = sit(SCENES["dealer_build"](student, classmate))
    seat.page.focus("#take-card")

    seat.page.keyboard.down("Enter")
    expect_moves(seat, 1)
    seat.page.clock.run_for(1000)
    seat.page.keyboard.down("Enter")
    seat.page.keyboard.up("Enter")
    expect_moves(seat, 1)
    seat.page.keyboard.press("Enter")
    expect_moves(seat, 2)
    seat.page.clock.run_for(GAP_MS)
    seat.page.keyboard.press("Enter")

    expect_moves(seat, 2)


def test_every_quick_tap_counts_even_while_a_move_is_on_its_way(sit, student):
    seat = sit(open_game("quad", [person(student)], deal=([5, 6, 2], 13)))
    page, held = seat.page, []
    five, six, two = (f"#piece-{piece.id}" for piece in seat.view.workspace.pieces)
    plus, one, three = "[name=operation][value='+']", "[data-key='1']", "[data-key='3']"
    page.route("**/move/", lambda route: held.append(route), times=1)

    tap(page, five, plus, six, one, one, "#check", plus, two, one, three)
    held[0].continue_()

    expect(page.get_by_label("11 + 2 =")).to_have_value("13")
    expect_moves(seat, 1)


def test_keys_pressed_while_a_move_is_on_its_way_count_in_their_turn(sit, student):
    seat = sit(open_game("quad", [person(student)], deal=([5, 6, 2], 13)))
    page, held = seat.page, []
    five, six, two = (f"#piece-{piece.id}" for piece in seat.view.workspace.pieces)
    page.route("**/move/", lambda route: held.append(route), times=1)
    tap(page, five, "[name=operation][value='+']", six)

    page.keyboard.type("11\n+")
    tap(page, two)
    for key in ("1", "4", "Backspace", "3"):
        page.keyboard.press(key)
    held[0].continue_()

    expect(page.get_by_label("11 + 2 =")).to_have_value("13")
    expect_moves(seat, 1)


@pytest.mark.parametrize("field", ["#answer", "#typed"])
def test_a_reload_keeps_what_was_being_typed_until_the_move_is_over(field, visit, student):
    table = open_game("quad", [person(student), computer()], joker_value=1)
    play_until(table, lambda table: view_of(table, 0).phase == "build")
    seat = TablePage(visit(student.user), table).open()
    first, second = seat.view.table[:2]
    seat.choose_step(first.code, "+", second.code)
    if field == "#typed":
        seat.press("#type-instead")
    seat.enter(field, "12")

    seat.page.reload()
    expect(seat.page.locator(field)).to_be_visible()
    expect(seat.page.locator(field)).to_have_value("12")
    expect(seat.page.locator(".slots")).to_have_text(f"{first.value}+{second.value}")

    seat.page.goto("/")
    move(table, 0, Pass())
    move(table, 0, Deal())
    expect(seat.open().page.locator(field)).to_have_value("")
