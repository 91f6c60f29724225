from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from playwright.sync_api import expect

from classroom.activities.rally.models import Rally
from classroom.activities.rally.timetable import SECONDS, Phase
from games.tables.models import Answer
from tests.browser.axe import assert_accessible
from tests.browser.hand import Hand
from tests.classroom.practice.making import turn_on
from tests.servers import wait_for


def skip_to_the_end_of(phase, school_class):
    """But for a second, so that the pages' own timers take them into the next."""
    rally = Rally.objects.get()
    assert rally.moment.phase is phase
    skip(rally.moment.left - 1, school_class)


def skip(seconds, school_class):
    Rally.objects.update(paused_for=F("paused_for") - timedelta(seconds=seconds))
    school_class.touch()


def test_a_rally_from_one_click_to_its_end(visit, teacher, school_class, student):
    turn_on(school_class)
    child, wall = visit(student.user), visit(teacher.user)
    child.goto(reverse("reports:progress"))
    wall.goto(reverse("assignments:list", args=[school_class.pk]))
    wall.get_by_role("button", name="Rally against the Dealer").click()
    expect(child.get_by_text("Every right answer helps")).to_be_visible()

    skip_to_the_end_of(Phase.READY, school_class)
    expect(child.locator("#asked #answer")).to_be_focused()
    hand = Hand(child)
    hand.play(1)
    expect(wall.locator("#right")).to_contain_text("1 right answer")
    assert_accessible(wall)

    child.context.set_offline(True)
    hand.play(2)
    skip_to_the_end_of(Phase.PLAY, school_class)
    expect(wall.get_by_text("higher or lower")).to_be_visible()
    child.context.set_offline(False)
    child.get_by_role("button", name="Higher").click()
    expect(child.locator("#higher")).to_have_attribute("aria-pressed", "true")
    expect(wall.locator(".guesses")).to_contain_text("Higher 1")
    wait_for(lambda: Answer.objects.count() == 3)
    assert_accessible(child)

    skip(Rally.objects.get().moment.left + SECONDS[Phase.REVEAL] - 1, school_class)
    expect(child.locator("#asked #answer")).to_be_focused()

    skip(600, school_class)
    child.wait_for_url(f"**{reverse('reports:progress')}")
    wall.get_by_role("link", name="What shall we talk about?").click()
    expect(wall.get_by_text("Nothing was missed.")).to_be_visible()
