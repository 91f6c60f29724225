"""A child's practice, and a check, by tapping alone."""

from django.db.models import F
from playwright.sync_api import expect

from classroom.activities.checks.models import Check
from classroom.learning.models import Change
from classroom.learning.storing import change
from tests.browser.axe import assert_accessible
from tests.browser.hand import Hand
from tests.classroom.practice.making import turn_on


def test_a_day_is_one_document_from_its_lesson_to_its_end(visit, student):
    turn_on(student.school_class, minutes=3)
    change([student], Change.Kind.MOVE, "division")
    page = visit(student.user)
    page.clock.install()
    page.goto("/")
    page.click("#practice")
    expect(page.locator("#lesson")).to_be_visible()
    page.evaluate("window.isTheSameDocument = true")
    hand = Hand(page)
    hand.do_the_lesson()
    hand.play(15)

    page.click("#onward-salute")
    expect(page.locator("#title")).to_contain_text("Salute")
    # Three minutes of right answers, which nobody wants to wait for.
    student.practice_days.update(is_done=True, right=F("right") + 30)
    if page.is_visible("#lesson"):
        hand.do_the_lesson()
    hand.play(15)
    expect(page.get_by_role("heading", name="Done for today!")).to_be_in_viewport()
    assert page.evaluate("window.isTheSameDocument")
    assert_accessible(page)


def test_a_check_is_taken_on_a_phone(visit, student):
    Check.objects.give([student], grade=0)
    page = visit(student.user, viewport={"width": 360, "height": 740}, has_touch=True)
    page.goto("/")
    page.tap("#check")
    expect(page.locator("#next")).to_be_in_viewport()
    assert_accessible(page)
    for key in ("9", "", *Check.objects.get().next_problem.answer):
        page.tap(f"[data-key='{key}']")
    with page.expect_navigation():
        page.tap("#next")
    assert [is_right for _given, is_right in Check.objects.get().answers] == [True]
