"""Retakes the README's picture from a real game. Run it with `make picture`."""

from games.engine.moves import Deal
from tests.browser.table_page import TablePage
from tests.playing import computer, move, open_game, person, play_until, view_of
from tests.servers import ROOT


def test_retake_the_picture(visit, student):
    seats = [person(student), computer("medium"), computer("medium")]
    table = open_game("quad", seats, seed="picture 3", joker_value=2)
    play_until(table, lambda t: t.seating[0].turn_count == 1 and view_of(t, 0).phase == "deal")
    move(table, 0, Deal())
    page = visit(student.user, viewport={"width": 1280, "height": 640})
    seat = TablePage(page, table).open()
    first, second, third = seat.view.table[:3]

    seat.step(first.code, "+", second.code, first.value + second.value)
    seat.choose_step("r1", "-", third.code)
    page.mouse.move(0, 0)

    assert page.screenshot(path=ROOT / "docs" / "table.png", animations="disabled")
