"""Pages that have no live region of their own follow the class too."""

from django.urls import reverse
from playwright.sync_api import expect

from classroom.assignments import opening
from classroom.people import calls
from classroom.practice.session import go_on
from tests import playing
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on


def test_look_back_and_my_progress_follow_the_teacher(visit, teacher, school_class, student):
    def press(control):
        client_for(teacher).post(reverse(f"live_class:{control}", args=[school_class.pk]))

    assignment = make_assignment(school_class)
    finished = playing.play_out(opening.start(assignment, student))
    page = visit(student.user)
    page.goto(reverse("tables:replay", args=[finished.pk]))
    page.click("#later")
    expect(page.locator("#story-title")).to_contain_text("Move 2")

    press("pause")
    expect(page.get_by_role("heading", name="Games are paused")).to_be_visible()
    expect(page.locator("#replay")).to_be_hidden()
    press("resume")
    expect(page.locator("#story-title")).to_be_visible()
    expect(page.locator("#story-title")).to_contain_text("Move 2")

    table = opening.start(assignment, student)
    calls.call([student.pk], table.pk)
    school_class.touch()
    page.wait_for_url(f"**{table.get_absolute_url()}")

    page.goto(reverse("reports:progress"))
    press("sign-out")
    expect(page.locator("body.door")).to_be_visible()


def test_a_pause_closes_how_to_play_and_a_hand_takes_the_keyboard_again_after_it(
    visit, teacher, school_class, student
):
    turn_on(school_class)
    page = visit(student.user)
    page.goto(go_on(student).get_absolute_url())
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.type("1")
    page.get_by_role("button", name="How to play").click()
    for control, shown in (("pause", False), ("resume", True)):
        client_for(teacher).post(reverse(f"live_class:{control}", args=[school_class.pk]))
        expect(page.locator("#answer")).to_be_visible(visible=shown)
        expect(page.locator("#how-to-play")).to_be_hidden()
        page.keyboard.type("2")
    expect(page.locator("#answer")).to_have_value("12")
