"""The school leader. tests/test_access.py checks that the role opens nothing else."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.learning.models import Change
from classroom.people.models import Class, Teacher
from classroom.reports.school import Figures, school_figures
from tests.cast import client_for, make_class, make_student, make_teacher
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.classroom.practice.making import turn_on
from tests.playing import play_out


def practiced(student, days_ago, position, facts=0, skill="times-3-4"):
    day = student.school_class.today - timedelta(days=days_ago)
    terms = {"grade": 3, "minutes": 10, "is_done": True, "seconds_worked": 600, "skill": skill}
    student.practice_days.create(date=day, position=position, facts_fluent=facts, **terms)
    return day


@pytest.fixture
def school(school_class, student, classmate, other_teacher):
    turn_on(school_class, 3)
    for days_ago, position, facts in (40, 1, 0), (7, 2, 10), (6, 3, 12), (0, 4, 15):
        practiced(student, days_ago, position, facts)
    next_door = make_class(other_teacher, "Room 2")
    turn_on(next_door, 3)
    practiced(make_student(next_door, "Zed"), 1, 1, skill="within-20")
    make_class(other_teacher, "Last year", archived_at=timezone.now())
    Class.objects.create(name="Remnant", is_remnant=True)


@pytest.fixture
def show_all(monkeypatch):
    monkeypatch.setattr("classroom.reports.school.FEWEST_SHOWN", 1)


def test_a_class_of_under_five_is_in_no_figure(school, teacher):
    large = make_class(teacher, "Room 3")
    turn_on(large, 3)
    for name in "ABCDE":
        practiced(child := make_student(large, name), 2, 1)
    practiced(child, 1, 9)
    whole, [grade] = school_figures(7)
    assert [figures for _room, figures in grade.classes] == [
        Figures(2, 0, None, None, None, 0, None, None, 0, None),
        Figures(1, 0, None, None, None, 0, None, None, 0, None),
        Figures(5, 5, 5, 1.2, 12.0, 0, None, None, 5, 5),
    ]
    assert whole == Figures(8, 5, 5, 1.2, 12.0, 0, None, None, 5, 5)


def test_a_grade_weighs_children_and_growth_starts_from_the_day_before(school, show_all):
    whole, [grade] = school_figures(7)
    assert [(room.name, figures) for room, figures in grade.classes] == [
        ("Room 1", Figures(2, 2, 1, 1.0, 10.0, 1, 2.0, 5.0, 1, 1)),
        ("Room 2", Figures(1, 1, 1, 1.0, 10.0, 0, None, None, 1, 0)),
    ]
    assert whole == grade.figures == Figures(3, 3, 2, 1.0, 10.0, 1, 2.0, 5.0, 2, 1)
    assert school_figures(28)[0].skills_gained == 3


def test_a_teachers_move_is_no_growth(student, show_all):
    practiced(student, 3, 1)
    moved_on = practiced(student, 2, 1.5)
    Change.objects.create(
        student=student, kind="move", skill="division", date=moved_on + timedelta(1)
    )
    practiced(student, 0, 6)
    assert school_figures(7)[0].skills_gained == 0.5


def test_a_class_that_only_plays_games_is_counted(student, classmate, school_class, show_all):
    make_student(school_class, "Cy")
    play_out(seat_together(make_assignment(school_class, opponents="choice"), student, classmate))
    _whole, [grade] = school_figures(7)
    assert (grade.number, grade.figures.active, grade.figures.children) == (None, 2, 3)


def test_the_role_is_granted_seen_by_teachers_and_taken_away(school, teacher, show_all):
    head = make_teacher("Head Sample")
    leader, administrator = client_for(head), client_for(make_teacher("A", is_administrator=True))
    page, terms = f"/admin/people/teacher/{head.pk}/change/", {"name": head, "is_active": "on"}
    assert leader.get("/teach/school/").status_code == 404

    administrator.post(page, terms | {"is_leader": "on"})

    assert "School leader: Head Sample" in client_for(teacher).get("/teach/").text
    assert "Grade 3" in leader.get("/teach/school/").text
    file = leader.get("/teach/school/export/?days=7").content.decode("utf-8-sig")
    rows = list(csv.DictReader(file.splitlines()))
    assert [(row["Row"], row["Class"], row["Skills gained per child"]) for row in rows] == [
        ("School", "", "2.0"),
        ("Grade", "", "2.0"),
        ("Class", "Room 1", "2.0"),
        ("Class", "Room 2", ""),
    ]
    administrator.post(page, terms)
    assert not Teacher.objects.filter(is_leader=True).exists()
    assert leader.get("/teach/school/export/").status_code == 404
