import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.people.models import Student
from games.tables.models import GameSession
from tests.browser.axe import assert_accessible
from tests.cast import make_class
from tests.classroom.assignments.making import make_assignment, record_game

TABLE_URL = re.compile(r"/tables/\d+/$")


def open_home(visit, student):
    page = visit(student.user)
    page.goto("/home/")
    expect(page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    return page


def test_a_teacher_assigns_a_game_and_it_appears_for_the_child(visit, teacher, student, classmate):
    home = open_home(visit, student)
    page = visit(teacher.user)
    page.goto(f"/teach/classes/{student.school_class_id}/assignments/")
    assert_accessible(page)
    page.get_by_role("searchbox").fill("small numbers")
    page.get_by_role("button", name="Find").click()
    expect(page.get_by_role("heading", name="Assign a game")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name=re.compile(r"Quad ?: Small numbers")).click()
    expect(page.get_by_label("Ada Sample")).to_be_hidden()
    page.get_by_label("Groups or chosen students").check()
    page.get_by_label("Ada Sample").check()
    page.get_by_text("Title and every option").click()
    assert_accessible(page)
    page.get_by_role("button", name="Assign", exact=True).first.click()
    expect(page.get_by_text("“Quad: Small numbers” is assigned.")).to_be_visible()
    assert_accessible(page)
    assert list(Assignment.objects.get().students.all()) == [student]

    home.get_by_role("button", name="Quad: Small numbers").click()
    expect(home).to_have_url(TABLE_URL)


def test_a_teacher_adjusts_and_copies(visit, teacher, school_class, student):
    assignment = make_assignment(school_class)
    record_game(assignment, student, 40)
    other = make_class(teacher, "Room 9")
    page = visit(teacher.user)
    page.goto(f"/teach/classes/{school_class.pk}/assignments/")
    assert_accessible(page)
    page.get_by_role("region", name="Assignments").get_by_role("link", name="Practice").click()
    page.get_by_role("link", name="Adjust").click()
    page.get_by_role("button", name="Set aside").click()
    expect(page.get_by_role("button", name="Count it again")).to_be_visible()
    page.get_by_label("Override the score").fill("85")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Say why")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Comment").fill("Played with real cards")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="Ada Sample")).to_contain_text("85")

    page.get_by_role("link", name="Copy").click()
    page.get_by_label("Room 9").check()
    assert_accessible(page)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied to 1 class.")).to_be_visible()
    assert other.assignments.get().title == "Practice"


def test_home_shows_a_pause_and_follows_a_call(visit, school_class, student):
    record_game(make_assignment(school_class, title="Finished"), student, 90)
    make_assignment(school_class, title="Together", opponents="choice", games_required=3)
    table = opening.start(make_assignment(school_class, title="Begun"), student)
    page = open_home(visit, student)
    assert_accessible(page)

    school_class.paused = True
    school_class.save()
    school_class.touch()
    expect(page.get_by_role("heading", name="Games are paused")).to_be_visible()
    assert_accessible(page)

    Student.objects.filter(pk=student.pk).update(called_to=table)
    school_class.touch()
    expect(page).to_have_url(re.compile(f"{table.get_absolute_url()}$"))


def test_free_play_takes_three_taps_without_javascript(visit, student):
    page = visit(student.user, java_script_enabled=False)
    page.goto("/home/")
    page.get_by_role("link", name="Quad").click()
    page.get_by_text("Multiply and divide").click()
    page.get_by_role("button", name="Guest").click()
    expect(page).to_have_url(TABLE_URL)
    table = GameSession.objects.get()
    assert (table.options["arithmetic"], table.seating[1].kind) == ("whole", "guest")


def test_a_childs_pages_fit_a_phone(visit, school_class, student):
    make_assignment(school_class, title="W" * 100, games_required=20, opponents="choice")
    page = visit(student.user, viewport={"width": 360, "height": 640})
    for path in ("/home/", "/home/play/beat-the-dealer/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert_accessible(page)


def test_a_scheduled_assignment_appears_when_it_opens(visit, school_class, student):
    home = open_home(visit, student)
    make_assignment(school_class, opens_at=timezone.now() + timedelta(seconds=3)).announce()
    expect(home.get_by_text("Practice", exact=True)).to_be_visible()
    expect(home.locator("#live [hx-trigger]")).to_have_count(0)
