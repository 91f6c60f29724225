"""What a child earned reads the same on every page, whatever the teacher has changed since."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standing
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil, smaller_from_larger
from classroom.learning.portrait import portrait_of
from classroom.people import enrollment
from classroom.people.models import Student
from games.tables.wording import SLIPS
from tests.cast import make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.practice.making import turn_on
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
    rows = table_rows(get(teacher, "reports:student", student))
    assert ["Practice", "", "80", "0 wins", "Done"] in rows
    assert "Done Practice" in words(get(student, "assignments:home"))
    assert "Practice" not in words(get(classmate, "assignments:home"))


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
        ("reports:gradebook", school_class),
        ("reports:student", student),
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


def test_no_two_pages_disagree_about_a_child(teacher, school_class, student):
    turn_on(school_class, minutes=6)
    today = school_class.today
    rule = {"within-100": smaller_from_larger}
    pupil = Pupil("times-3-4", Random(1), wrong_rules=rule)
    practice_on(student, pupil, [today - timedelta(ago) for ago in range(6, 0, -1)])
    child = portrait_of(student)
    working_on = " · ".join(skill.name for skill in child.working_on)
    assert (child.need.skill.key, child.need.slip) == ("within-100", "smaller_digit_from_larger")

    def page(name, *owners, person=teacher):
        return words(get(person, name, *owners))

    own, family = page("reports:student", student), page("reports:family", student)
    assert f"Working on {working_on}" in own
    assert f"Working on {working_on}" in page("admin:reports_dailypractice_change", student)
    assert f"I am learning {working_on}" in page("reports:progress", person=student)
    assert f"{working_on} {child.facts_fluent} " in page("reports:standards", school_class)
    assert all(skill.name in family.partition("working on")[2] for skill in child.working_on)
    assert all(skill.name in family.partition("working on")[0] for skill in child.can_do)

    need = SLIPS[child.need.slip]
    assert f"Needs you on Sums within 100. {need}" in own
    assert f"Sums within 100 47 + 25 Ada {need}" in page("reports:class", school_class)
    assert "Sums within 100" in page("assignments:list", school_class)

    assert child.weak_facts
    assert f"Facts to mend {' '.join(map(str, child.weak_facts))}" in own
    assert " ".join(fact.with_answer for fact in child.weak_facts) in family
    assert f"by heart: {child.facts_fluent} " in family

    marks = {row[3]: row[5] for row in exported(teacher, school_class, "standards-csv")[1:]}
    on_their_page = {
        row[0].split()[0]: row[1]
        for row in table_rows(get(teacher, "reports:student", student))
        if row[0][1:2] == "." and len(row) == 4
    }
    assert {
        code: mark.removesuffix(" few answers") for code, mark in on_their_page.items()
    } == marks
    headings, row = table_rows(get(teacher, "reports:standards", school_class, grade=2))
    assert row[1:3] == [on_their_page[heading.split()[0]] for heading in headings[1:3]]
    assert marks["2.NBT.B.5"] == "Working on it"
