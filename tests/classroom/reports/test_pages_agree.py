"""What a child earned reads the same on every page, whatever the teacher has changed since."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standing
from classroom.people import enrollment
from classroom.people.models import Student
from tests.cast import client_for, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.reports.making import csv_rows, get, record_answers, table_rows
from tests.reading import words


def in_days(days):
    return timezone.now() + timedelta(days=days)


def exported(teacher, school_class, kind):
    return csv_rows(get(teacher, "reports:export", school_class, format=kind).content)


def test_opening_later_hides_no_grade(teacher, school_class, student, classmate, assignment):
    record_game(assignment, student, 80)
    make_assignment(school_class, title="Unplayed")
    Assignment.objects.update(opens_at=in_days(3))

    assert table_rows(get(teacher, "reports:gradebook", school_class))[1][1:] == ["80", "80 0 wins"]
    assert exported(teacher, school_class, "gradebook-csv")[1][2:] == ["80", "Done"]
    for page in ("reports:student", "reports:family"):
        assert ["Practice", "", "80", "0 wins", "Done"] in table_rows(get(teacher, page, student))
    assert "Done Practice" in words(get(student, "assignments:home"))
    assert "Practice" not in words(get(classmate, "assignments:home"))


def test_quick_games_are_games(teacher, student, assignment):
    assert "has not played yet" in get(teacher, "reports:family", student).text
    record_game(assignment, student, None, move_count=1)
    assert "has begun a game" in get(teacher, "reports:family", student).text
    for _ in range(2):
        record_game(assignment, student, 100, move_count=10)
    assert "has played 2 Quick games" in get(teacher, "reports:family", student).text
    assert "You played 2 games!" in get(student, "reports:progress").text


@pytest.mark.parametrize(
    "ended", [{"closed_at": -1, "due_at": -2}, {"closed_at": -1, "due_at": 2}, {"due_at": -2}]
)
def test_what_ended_before_a_child_came_is_not_theirs(teacher, school_class, student, ended):
    assignment = make_assignment(school_class, **{key: in_days(n) for key, n in ended.items()})
    newcomer = Student(given_name="Cy")
    enrollment.enroll(school_class, [newcomer])

    rows = table_rows(get(teacher, "reports:gradebook", school_class))
    assert [row[-1] for row in rows[2:]] == ["Not assigned", "0 of 1 done"]
    assert standing(assignment, student).owed
    assert "Practice" not in words(get(newcomer, "assignments:home"))

    assignment.adjustments.create(student=newcomer, due_at=in_days(5))
    assert "Practice" in words(get(newcomer, "assignments:home"))


def test_what_is_still_open_is_a_newcomers_too(school_class):
    assignment = make_assignment(school_class, due_at=in_days(2))
    newcomer = Student(given_name="Cy")
    enrollment.enroll(school_class, [newcomer])
    assert standing(assignment, newcomer).status == Status.NOT_STARTED


def test_the_answers_give_the_later_due_date(teacher, school_class, student):
    assignment = make_assignment(school_class, due_at="2099-03-20T18:00Z")
    assignment.adjustments.create(student=student, due_at="2099-03-10T18:00Z")
    record_answers(assignment, student, "1 + 1 = 2")
    row = dict(zip(*exported(teacher, school_class, "answers-csv"), strict=True))
    assert row["Due"] == "2099-03-20 13:00"


def test_more_time_sets_no_due_date_where_there_was_none(student, classmate, assignment):
    for child in (student, classmate):
        assignment.adjustments.create(student=child, due_at=in_days(-1))
    record_game(assignment, classmate, 80)
    assert not standing(assignment, student).overdue
    assert not standing(assignment, classmate).late


def test_a_half_goes_up_everywhere(teacher, school_class, student):
    assignment = make_assignment(school_class, games_required=2)
    # 5/6 and 5/12, as the scores of real games come out. Their mean is 62.5.
    for score in (83.33333333333333, 41.66666666666666):
        record_game(assignment, student, score)
    assert standing(assignment, student).score < 62.5

    for page, *owners in [
        ("reports:class", school_class),
        ("reports:gradebook", school_class),
        ("reports:student", student),
        ("reports:family", student),
        ("reports:work", assignment, student),
        ("assignments:detail", assignment),
        ("assignments:adjust", assignment, student),
        ("admin:reports_assignmentscores_change", assignment),
    ]:
        said = words(get(teacher, page, *owners)).replace(".", " ").split()
        assert ("63" in said, "62" in said) == (True, False), page
    assert exported(teacher, school_class, "gradebook-csv")[1][2] == "63"


@pytest.mark.parametrize("typed", ["Lucia", "LUCÍA nunez", "matematicas"])
def test_the_admin_finds_names_without_their_accents(teacher, school_class, student, typed):
    assignment = make_assignment(school_class, title="Matemáticas")
    record_game(assignment, make_student(school_class, "Lucía", "Núñez"), 80)
    record_game(make_assignment(school_class), student, 80)
    found = table_rows(get(teacher, "admin:reports_gamescore_changelist", q=typed))
    assert [row[1] for row in found[1:]] == ["Lucía Núñez"]
    found = table_rows(get(teacher, "admin:reports_assignmentscores_changelist", q="matematicas"))
    assert [row[1] for row in found[1:]] == ["Matemáticas"]


def test_an_archived_class_takes_no_suggested_preset(teacher, school_class, student):
    school_class.archive()
    url = reverse("reports:assign-preset", args=[school_class.pk])
    data = {"preset": "quad-fractions", "student": student.pk}
    assert "bring it back first" in client_for(teacher).post(url, data, follow=True).text
    assert not Assignment.objects.exists()
