"""Retakes the README's pictures from the sample school. Run it with `make picture`."""

from classroom.hosting.sample.school import build_school
from tests.browser.hand import Hand
from tests.playing import computer, open_game, person
from tests.servers import ROOT


def test_retake_the_pictures(visit):
    school = build_school()
    seats = [person(school.student), computer("medium")]
    table = open_game("war", seats, seed="picture 2", skill="times-6-9")
    page = visit(school.student.user, viewport={"width": 1280, "height": 640})
    page.goto(table.get_absolute_url())
    Hand(page).play(4)
    page.wait_for_timeout(1500)
    assert page.screenshot(path=ROOT / "docs" / "table.png", animations="disabled")

    page = visit(school.teacher.user, viewport={"width": 1280, "height": 800})
    page.goto(school.student.school_class.get_absolute_url())
    assert page.screenshot(path=ROOT / "docs" / "today.png")
