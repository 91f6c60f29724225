from datetime import timedelta

import pytest
from django.urls import reverse

from classroom.assignments import opening
from classroom.assignments.standings import standing
from classroom.learning.storing import record_of
from classroom.people.models import Link, Student
from classroom.practice.goals import days_done
from classroom.reports.gradebook import class_gradebook
from classroom.reports.student_data import everything_on
from classroom.years import leavers
from classroom.years.models import Leaver
from games.tables.models import GameSession
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game, seat_together
from tests.classroom.practice.days import answer_on, weeks_ago
from tests.classroom.practice.making import turn_on
from tests.classroom.rosters.desk import Desk
from tests.playing import play_out
from tests.system.games import assert_replays
from tests.world import World


def merge(teacher, kept, other):
    url = reverse("rosters:merge", args=[kept.pk])
    return client_for(teacher).post(url, {"other": other.pk})


def test_the_work_of_both_is_kept(teacher, school_class, student):
    twin = make_student(school_class, "Addie", "Quill", sis_id="4001")
    assignment, excused = (
        make_assignment(school_class, games_required=2),
        make_assignment(school_class),
    )
    record_game(assignment, student, 60)
    record_game(assignment, twin, 100)
    excused.adjustments.create(student=student, comment="Seen")
    excused.adjustments.create(student=twin, excused=True)
    monday = weeks_ago(school_class, 2)
    turn_on(school_class, started_on=monday, days_a_week=3)
    answer_on(student, monday)
    answer_on(student, monday + timedelta(1), right=2)
    for offset in 1, 2:
        answer_on(twin, monday + timedelta(offset))
    days_done(school_class, [student])

    assert merge(teacher, student, twin).status_code == 302

    (student,) = Student.objects.all()
    assert (student.name, student.sis_id) == ("Ada Sample", "4001")
    assert standing(assignment, student).grade() == 80
    assert (standing(excused, student).status, standing(excused, student).comment) == (
        "excused",
        "Seen",
    )
    assert vars(days_done(school_class, [student])[student.pk]) == {"done": 3, "goal": 3}
    assert record_of(student).days == 3
    assert Desk(teacher, school_class).load("Addie Quill") == ["Ada Sample"]


@pytest.mark.parametrize("from_page_of", ["this year", "last year"])
def test_last_year_s_record_goes_into_this_year_s(teacher, school_class, student, from_page_of):
    record_game(make_assignment(school_class), student, 80)
    school_class.archive()
    twin = make_student(make_class(teacher, "Year 4"), "Ada")
    merge(teacher, *([twin, student] if from_page_of == "this year" else [student, twin]))
    assert Student.objects.get() == twin
    assert [row.average for row in class_gradebook(school_class).rows] == [80]
    assert class_gradebook(twin.school_class).columns == []


def test_games_that_both_sat_at_still_replay(teacher, school_class, student, classmate):
    assignment = make_assignment(school_class)
    play_out(seat_together(assignment, student, classmate))
    opening.start(assignment, classmate)
    merge(teacher, student, classmate)
    for table in GameSession.objects.all():
        assert table.is_over
        assert_replays(table)


def test_no_kind_of_record_is_lost(db):
    world = World()
    before = everything_on(world.student)
    merge(world.owner, world.classmate, world.student)
    after = everything_on(Student.objects.get(pk=world.classmate.pk))
    lost = {
        name for name, rows in before.items() if name != "made_at" and len(after[name]) < len(rows)
    }
    assert lost == {"offers_to_another_teacher", "practice_summary"}


def test_another_teacher_s_child_cannot_be_taken(teacher, student, outsider):
    assert "valid choice" in merge(teacher, student, outsider).text
    assert Student.objects.count() == 2


def test_an_unused_record_leaves_no_goal_or_link_behind(teacher, school_class, student):
    club = make_class(teacher, "Club")
    twin, member = make_student(club, "Ada"), make_student(club, "Ben")
    monday = weeks_ago(club, 1)
    turn_on(club, started_on=monday, days_a_week=1)
    answer_on(member, monday)
    link = Link.objects.issue(Link.Kind.FAMILY, student=twin, issued_by=teacher)
    merge(teacher, student, twin)
    assert [row.student for row in class_gradebook(club).rows] == [member]
    assert Link.objects.find(link.token, Link.Kind.FAMILY) is None


def test_two_records_of_a_leaver_make_a_leaver_who_gets_no_link(teacher, school_class, student):
    twin = make_student(school_class, "Addie")
    leavers.mark(school_class, [student, twin])
    merge(teacher, student, twin)
    assert Leaver.objects.get().student == student
    client_for(teacher).post(reverse("reports:family-link", args=[student.pk]))
    assert not Link.objects.exists()
