from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning.models import Change, Day
from classroom.people import enrollment
from classroom.people.models import Student
from classroom.reports import history
from games.engine.skills import SKILLS
from games.tables.models import Seat
from tests.cast import client_for, family_link, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.practice.days import answer_on, put_at, weeks_ago
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import csv_rows, get
from tests.reading import words


@pytest.fixture
def start(school_class, student, classmate):
    """Practice began three weeks ago, at two days a week."""
    day = weeks_ago(school_class, 3)
    turn_on(school_class, started_on=day, minutes=3, days_a_week=2)
    Student.objects.update(joined_at=None)
    return day


def practice(student, skill, start, days, **how):
    put_at(student, skill, start)
    for offset in range(days):
        answer_on(student, start + timedelta(offset), **how)


def test_a_new_teacher_is_led_to_daily_practice(teacher, school_class, student):
    link = reverse("practice:plan", args=[school_class.pk])
    assert link in get(teacher, "reports:class", school_class).text
    assert link in get(teacher, "reports:growth", school_class).text
    turn_on(school_class)
    assert "Three steps" not in words(get(teacher, "reports:class", school_class))
    assert "Not placed yet" in words(get(teacher, "reports:student-growth", student))


def test_a_child_who_only_practices_has_something_to_show(
    teacher, student, classmate, start, client
):
    practice(student, "within-10", start, 2)
    practice(student, "within-20", start + timedelta(7), 1)
    link = family_link(student).get_absolute_url()
    own = client_for(student).get(reverse("reports:progress"))
    first, now = (SKILLS[key].name for key in ("within-10", "within-20"))
    for page in (get(teacher, "reports:family", student), client.get(link), own):
        assert f"Days practiced: 3 Started with: {first} Working on: {now}" in words(page)
        assert "Facts by heart: 5" in words(page)
        assert "has not played" not in page.text
        assert "Play a game" not in page.text
    assert "has not played" in get(teacher, "reports:family", classmate).text


def test_a_day_before_placement_counts_but_is_not_where_a_child_started(teacher, student, start):
    Day.objects.create(student=student, date=start, grade=3, minutes=3)
    practice(student, "within-10", start + timedelta(1), 1)
    practice(student, "within-20", start + timedelta(7), 1)
    Day.objects.filter(date=start).update(skill="")
    page = words(get(teacher, "reports:family", student))
    assert f"Days practiced: 3 Started with: {SKILLS['within-10'].name}" in page


def test_the_week_shows_who_practiced_and_where_they_are(
    teacher, school_class, student, classmate, start
):
    practice(student, "within-20", start, 3)
    practice(classmate, "decimals", start, 1, right=5)
    absent = make_student(school_class, "Zed")
    page = get(teacher, "reports:growth", school_class, week=start.isoformat())
    week = page.context["week"]
    found = {child.student: (child.days_done, child.grades_ahead) for child in week.children}
    assert found == {student: (3, -1), classmate: (0, 2), absent: (0, None)}
    assert (week.practiced, week.met_goal, week.absent, week.earlier) == (2, 1, [absent], None)
    assert "Below: grade 2" in words(page)
    assert "Above: grade 5 Too early to be sure" in words(page)
    assert words(page).count("Too early to be sure") == 1
    assert get(teacher, "reports:growth", school_class).context["week"].practiced == 0


@pytest.mark.parametrize(("asked", "weeks"), [("0001-01-01", 3), ("9999-12-31", 0), ("soon", 0)])
def test_a_week_outside_the_plan_gives_the_nearest(teacher, school_class, start, asked, weeks):
    week = get(teacher, "reports:growth", school_class, week=asked).context["week"]
    assert week.first_day == weeks_ago(school_class, weeks)


def test_groups_are_of_the_stalled_and_of_those_who_miss_the_same_facts(
    teacher, school_class, student, classmate, start
):
    third, new, alone = (make_student(school_class, name) for name in ("Cy", "Dee", "Eve"))
    practice(student, "division", start, 8, missing=["7 × 8"])
    practice(classmate, "decimals", start, 3, missing=["7 × 8", "6 × 9"])
    practice(third, "brackets", start, 3, missing=["7 × 8"])
    practice(new, "brackets", start, 1, missing=["7 × 8"])
    practice(alone, "brackets", start, 3, missing=["4 × 7"])
    answer_on(alone, start + timedelta(3), missing=["7 × 8"])  # only a slip
    stalled, shared = get(teacher, "reports:growth", school_class).context["groups"]
    assert (stalled.skill.name, [child.student for child in stalled.children]) == (
        "Division facts",
        [student],
    )
    assert {child.student for child in shared.children} == {classmate, third}
    assert list(map(str, shared.facts)) == ["7 × 8"]


def test_a_graph_has_the_childs_line_a_goal_and_the_teachers_marks(teacher, student, start):
    practice(student, "times-3-4", start, 2)
    put_at(student, "division", start + timedelta(7), Change.Kind.PIN)
    answer_on(student, start + timedelta(7))
    page = get(teacher, "reports:student-growth", student)
    growth = page.context["growth"]
    chart = growth.skills_chart
    own, goal = chart.lines
    height = {tick.label: tick.position for tick in chart.y_ticks}
    assert [y for _x, y in own.points] == [height["Times 3 and 4"]] * 2 + [height["Division facts"]]
    assert goal.points[0] == own.points[0]
    assert height["Times 6 to 9"] < goal.points[1][1] < height["Times 3 and 4"]
    assert [mark.position for mark in chart.marks] == [own.points[0][0], own.points[2][0]]
    facts = growth.facts_chart
    five = next(tick.position for tick in facts.y_ticks if tick.label == "5")
    assert [y for _x, y in facts.lines[0].points] == [five] * 3
    assert "Pinned: Division facts" in words(page)


@pytest.mark.parametrize(
    ("skill", "grade"),
    [("within-10", 2), ("times-3-4", 3), ("division", 4), ("signed-products", 7)],
)
def test_a_third_graders_goal_is_in_reach_and_ahead_of_them(teacher, student, start, skill, grade):
    practice(student, skill, start, 1)
    page = get(teacher, "reports:student-growth", student)
    assert f"finish the skills of grade {grade}" in words(page)
    assert "rests on 1 day of practice" in words(page)


def test_an_easier_skill_costs_no_grade_anywhere(teacher, school_class, student, classmate, start):
    record_game(make_assignment(school_class, games_required=1), student, 90)
    practice(student, "within-10", start, 1)
    practice(classmate, "signed-sums", start, 1)
    rows = get(teacher, "reports:gradebook", school_class).context["book"].rows
    assert [(row.practice.percent, row.average) for row in rows] == [(50, 90), (50, None)]

    def export(kind, **query):
        return csv_rows(get(teacher, "reports:export", school_class, format=kind, **query).content)

    heading, *children = export("gradebook-csv")
    assert heading[3] == "Daily practice"
    assert [(row[3], *row[-2:]) for row in children] == [("50", "1", "2")] * 2
    assert [row[-1] for row in export("canvas", column="practice")] == [
        "Daily practice",
        "100",
        "50",
        "50",
    ]
    Student.objects.filter(pk=student.pk).update(login="one")
    assert export("moodle")[1] == ["one", "90", "50"]
    assert "Daily practice" not in export("canvas", assignment=Assignment.objects.get().pk)[0]
    listed = client_for(teacher).get(reverse("admin:reports_dailypractice_changelist"))
    assert words(listed).count(f"{school_class.name} 1 2 50") == 2


def test_an_assignment_called_daily_practice_keeps_its_column(teacher, school_class, start):
    make_assignment(school_class, title="Daily practice")
    heading = csv_rows(
        get(teacher, "reports:export", school_class, format="canvas", with_blanks=1).content
    )[0]
    assert heading[-2:] == ["Daily practice", "Daily practice (days)"]


def test_practice_games_enter_no_grade_and_crowd_out_no_assigned_game(
    teacher, school_class, student, start
):
    record_game(make_assignment(school_class, games_required=2), student, 90)
    before = history.games_of([student])
    put_at(student, "within-20", start)
    practice_on(student, Pupil(1, Random(1)), [start])
    assert Seat.objects.filter(player=student.pk, score__isnull=False).count() > 1
    assert history.games_of([student]) == before
    row = get(teacher, "reports:gradebook", school_class).context["book"].rows[0]
    assert (row.cells[0].standing.score, row.cells[0].standing.games_played) == (90, 1)


def test_a_family_is_not_told_that_a_child_who_practices_has_not_played(teacher, student, start):
    practice(student, "division", start, 2)
    assert "Days practiced: 2" in words(get(teacher, "reports:family", student))


def test_a_graph_follows_a_child_to_a_class_without_practice(teacher, school_class, student, start):
    record_game(make_assignment(school_class), student, 90)
    practice(student, "division", start, 3)
    enrollment.move(student, make_class(teacher, "Room 2"))
    growth = get(teacher, "reports:student-growth", student).context["growth"]
    assert (len(growth.days), growth.goal) == (3, None)
    assert (
        get(teacher, "reports:gradebook", school_class).context["book"].rows[-1].practice.done == 3
    )
    assert "earlier classes: Room 1, 3 days" in words(
        get(teacher, "reports:student-growth", student)
    )


def test_queries_grow_with_neither_children_nor_days(teacher, school_class, student, start):
    client = client_for(teacher)
    urls = [
        *(reverse(f"reports:{name}", args=[school_class.pk]) for name in ("growth", "gradebook")),
        reverse("reports:student-growth", args=[student.pk]),
        reverse("live_class:board", args=[school_class.pk]),
        reverse("admin:reports_dailypractice_changelist"),
    ]

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    practice(student, "division", start, 1)
    before = [min(count(url), count(url)) for url in urls]
    for number in range(3):
        practice(make_student(school_class, f"Child {number}"), "decimals", start, 9, right=3)
        answer_on(student, start + timedelta(number + 1))
    assert [count(url) for url in urls] == before
