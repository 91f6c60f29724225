import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from classroom.assignments import opening
from classroom.assignments.models import Adjustment
from tests.browser.axe import assert_accessible
from tests.browser.conftest import CHROMEBOOK
from tests.cast import make_student
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.days import answer_on, put_at, weeks_ago
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import assign_preset, csv_rows, record_answers, record_totals
from tests.playing import play_out

CANVAS_FILE = Path(__file__).parents[1] / "classroom/rosters/reading/samples/canvas.csv"
PHONE = {"width": 360, "height": 740}


def download(page, button):
    with page.expect_download() as file:
        page.get_by_role("button", name=button, exact=True).click()
    return csv_rows(Path(file.value.path()).read_bytes())


def test_from_a_canvas_file_to_a_file_for_canvas(visit, teacher, school_class):
    page = visit(teacher.user)
    page.goto(school_class.get_absolute_url())
    assert_accessible(page)
    page.get_by_role("link", name="Add students").click()
    page.locator("[type=file]").set_input_files(CANVAS_FILE)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("New students")).to_be_visible()

    assignment = make_assignment(school_class)
    play_out(opening.start(assignment, school_class.students.get(canvas_id="4100")))
    record_totals(assignment, school_class.students.get(canvas_id="4101"), 7, 10, best_play=50)
    page.get_by_role("link", name="Progress").click()
    page.get_by_role("link", name="Export", exact=True).click()
    assert_accessible(page)
    heading, points, *rows = download(page, "File for Canvas")

    uploaded_heading, *uploaded = csv_rows(CANVAS_FILE.read_bytes())
    children = [row[:5] for row in uploaded if row[1] in ("4100", "4101")]
    assert heading == [*uploaded_heading[:5], "Practice"]
    assert (points[0].strip(), points[5]) == ("Points Possible", "100")
    assert sorted(row[:5] for row in rows) == sorted(children)
    assert {row[1]: row[5] for row in rows} == {"4100": "100", "4101": "60"}

    page.goto(reverse("admin:reports_assignmentscores_changelist"))
    page.locator("#action-toggle").check()
    expect(page.get_by_text("1 of 1 selected")).to_be_visible()
    page.get_by_label("With the checked rows").select_option(label="File for Canvas")
    assert download(page, "Download") == [heading, points, *rows]


@pytest.fixture
def seat(school_class, student, classmate):
    """One of the child's games, in a class that has something in every part of every report."""
    for week in range(6):
        make_assignment(school_class, title=f"A title of some length, for week number {week}")
    quad = assign_preset(school_class, "quad-four-operations")
    seat = play_out(opening.start(make_assignment(school_class), student)).seating[0]
    claims = [
        *("9 − 4 = 13 added_instead", "7 × 8 = 49 neighboring_fact", "8 ÷ 2 = 3", "6 + 7 = 12"),
        *("9 − 3 = 12 added_instead", "6 × 8 = 42 neighboring_fact", "1 + 1 = 2"),
    ]
    record_answers(quad, student, *claims * 3, best_play=40)
    for _game in range(3):
        record_totals(quad, classmate, 10, best_play=100, outcome="won")
    Adjustment.objects.create(assignment=quad, student=make_student(school_class, "Cy"), score=70)
    turn_on(school_class)
    answer_on(student, school_class.today)
    for week in range(4):
        student.checks.create(grade=3, date=weeks_ago(school_class, week), right=20 - week)
    student.notes.create(date=school_class.today, text="Small group")
    return seat


def test_pages_are_accessible_and_fit_a_phone(visit, teacher, school_class, student, seat):
    teacher.is_administrator = True
    teacher.save()
    assignment = seat.table.class_game.assignment
    teachers, childs = visit(teacher.user), visit(student.user)
    for page, name, *owners in [
        (teachers, "reports:class", school_class),
        (teachers, "reports:gradebook", school_class),
        (teachers, "reports:standards", school_class),
        (teachers, "checks:list", school_class),
        (teachers, "checks:scores", school_class),
        (teachers, "practice:supports", student),
        (teachers, "reports:student", student),
        (teachers, "reports:family", student),
        (teachers, "reports:work", assignment, student),
        (teachers, "admin:index"),
        (teachers, "admin:reports_gamescore_changelist"),
        (teachers, "admin:reports_gamescore_change", seat),
        (teachers, "admin:reports_assignmentscores_changelist"),
        (teachers, "admin:reports_assignmentscores_change", assignment),
        (teachers, "admin:people_teacher_changelist"),
        (teachers, "admin:people_teacher_change", teacher),
        (childs, "reports:progress"),
    ]:
        page.set_viewport_size(CHROMEBOOK)
        assert page.goto(reverse(name, args=[each.pk for each in owners])).ok
        assert_accessible(page)
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], name


def test_each_family_gets_one_sheet_in_any_language(visit, teacher, school_class):
    assignment = make_assignment(school_class)
    facts = [f"{low} × {high} = 1" for low in (6, 7) for high in (7, 8, 9)]
    for language, _name in settings.LANGUAGES:
        child = make_student(school_class, "Maximiliana Guadalupe", language=language)
        record_answers(assignment, child, *facts, "3 + 4 = 7", "9 + 8 = 17")
        put_at(child, "division" if language == "ar" else "like-fractions", school_class.today)
    page = visit(teacher.user)
    page.goto(reverse("reports:families", args=[school_class.pk]))
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4
