import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.assignments import opening
from classroom.assignments.models import Adjustment
from tests.browser.axe import assert_accessible
from tests.browser.conftest import CHROMEBOOK
from tests.cast import make_student
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.days import answer_on, put_at, weeks_ago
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
    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="Export grades").click()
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
    return seat


def test_pages_are_accessible_and_fit_a_phone(visit, teacher, school_class, student, seat):
    teacher.is_administrator = True
    teacher.save()
    assignment = seat.table.class_game.assignment
    teachers, childs = visit(teacher.user), visit(student.user)
    for page, name, *owners in [
        (teachers, "reports:class", school_class),
        (teachers, "reports:gradebook", school_class),
        (teachers, "reports:skills", school_class),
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


def test_one_click_assigns_and_each_family_gets_one_sheet(visit, teacher, student, seat):
    page = visit(teacher.user)
    page.goto(student.school_class.get_absolute_url())
    page.get_by_role("button", name="Assign Quad: Big targets").click()
    expect(page.get_by_role("status")).to_contain_text("is assigned to 1 child")
    assert student.chosen_for.get().preset == "quad-big-targets"

    page.get_by_role("link", name="Family reports").click()
    expect(page.get_by_role("button", name="Print 3 pages")).to_be_visible()
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3

    monday = weeks_ago(student.school_class, 2)
    for offset, skill in enumerate(["within-10", "within-20", "times-6-9"]):
        put_at(student, skill, monday + timedelta(offset))
        answer_on(student, monday + timedelta(offset))
    page.reload()
    expect(page.get_by_text("Started with:")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3
