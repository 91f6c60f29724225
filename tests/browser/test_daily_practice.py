"""A child's practice, by tapping alone."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from classroom.learning.models import Change
from classroom.learning.progress import change
from games.tables.models import GameSession
from tests.browser.axe import assert_accessible
from tests.browser.table_page import play_to_the_end
from tests.browser.test_skills import TappingPage
from tests.classroom.practice.making import turn_on


def tap_in(page, answer):
    for key in str(answer).replace("-", "−"):
        page.click(f"#keys [data-key='{key}']")
    with page.expect_navigation():
        page.click("#check")


def test_a_miss_is_told_and_a_game_leads_on_to_the_end(visit, student):
    turn_on(student.school_class, minutes=3)
    change([student], Change.Kind.MOVE, "division")
    page = visit(student.user)
    page.goto("/")
    page.click("#practice")
    page.wait_for_selector("#keys")
    assert_accessible(page)
    asked = student.questions.get()
    tap_in(page, asked.expected + 1)
    expect(page.locator("#prompt")).to_contain_text(str(asked.expected))

    # Three minutes of right answers, which nobody wants to wait for.
    now = timezone.now()
    times = {"asked_at": now - timedelta(seconds=20), "answered_at": now}
    for _card in range(9):
        student.questions.create(fact="2 + 2", text="2 + 2", expected=4, given=4, **times)
    tap_in(page, asked.expected)
    assert_accessible(page)
    with page.expect_navigation():
        page.click("#more")
    while waiting := student.questions.filter(answered_at=None).first():
        tap_in(page, waiting.expected)

    play_to_the_end(TappingPage(page, GameSession.objects.get()).open())
    page.click("#onward")
    expect(page.locator("h1")).to_have_text("Done for today!")
