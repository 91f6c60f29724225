"""What is believed comes from stored rows alone, however and whenever it is asked for."""

from datetime import timedelta
from random import Random
from unittest.mock import ANY

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec import to_builtins

from classroom.hosting.sample.child import SampleChild
from classroom.hosting.sample.history import play_game
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning.memory import FactState
from classroom.learning.models import Change, Day, Question, Summary
from classroom.learning.progress import change, progress, progress_of
from classroom.people import enrollment
from classroom.reports.student_data import everything_on
from games.tables.models import Seat
from tests.cast import make_class
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on

pytestmark = pytest.mark.database


def last_days(student, count):
    today = student.school_class.today
    return [today - timedelta(days=ago) for ago in range(count, 0, -1)]


@pytest.fixture
def practiced(student):
    turn_on(student.school_class, minutes=5)
    return practice_on(student, Pupil(4, Random(1)), last_days(student, 4))


def believed(student):
    return progress(student).knowledge, list(student.practice_days.values())


@pytest.mark.parametrize("own", [0, 5, 9, 14])
def test_saved_rows_give_what_was_believed_during_play(student, own):
    turn_on(student.school_class, grade=4)
    in_memory = practice_on(student, Pupil(own, Random(own)), last_days(student, 4))
    assert in_memory.games > 10
    assert to_builtins(progress(student).knowledge) == to_builtins(in_memory) | {"last_at": ANY}


def test_reading_day_by_day_is_the_same_as_starting_afresh(student):
    turn_on(student.school_class, minutes=5)
    pupil = Pupil(5, Random(2))
    for day in last_days(student, 4):
        practice_on(student, pupil, [day])
    change([student], Change.Kind.CAP, "times-3-4")
    before = believed(student)

    Summary.objects.all().delete()
    Day.objects.update(is_done=False, position=0, facts_fluent=0, seconds_worked=0)
    assert believed(student) == before


def test_games_that_are_set_aside_stop_counting_and_can_come_back(student, practiced):
    before = believed(student)
    assert student.practice_days.done().count() == 4

    Seat.objects.update(set_aside=True)
    assert progress(student).knowledge.turns == {}
    assert student.practice_days.done().count() == 4, "a day that was done stays done"

    Seat.objects.update(set_aside=False)
    assert believed(student) == before


def test_a_row_that_arrives_late_takes_its_place_in_time(student, practiced):
    day = student.practice_days.last()
    student.practice_changes.create(
        kind="pin", skill="decimals", date=day.date, made_at=day.began_at - timedelta(hours=1)
    )
    progress(student)
    assert student.practice_days.last().skill == "decimals"


def test_a_cache_from_another_release_is_not_read(student, practiced):
    Summary.objects.update(version=0, knowledge={"place": "of another shape"}, read_to=[])
    assert progress(student).knowledge == practiced


def test_a_school_that_upgrades_starts_from_its_answers(school_class, student):
    child, long_ago = SampleChild(student, 0.9, Random(1)), timezone.now() - timedelta(days=90)
    for day, seed in enumerate("abcd"):
        assignment = make_assignment(school_class, shuffle_seed=seed)
        play_game(assignment, [child], long_ago + timedelta(day), practice=0)
    own = progress(student)
    assert own.skill is None
    assert FactState.KNOWN in own.facts.values()
    assert own.knowledge.placement.earlier


def test_a_child_keeps_their_place_in_another_teachers_class(student, practiced, other_teacher):
    before = believed(student)
    enrollment.move(student, make_class(other_teacher, time_zone="Asia/Tokyo"))
    Summary.objects.all().delete()
    assert believed(student) == before


def test_it_is_in_the_childs_download_and_goes_with_them(student, practiced):
    change([student], Change.Kind.UNTIMED)
    data = everything_on(student)
    assert all(data[f"practice_{name}"] for name in ("days", "questions", "changes", "summary"))

    enrollment.erase_student(student)
    assert not any(model.objects.exists() for model in (Day, Question, Change, Summary))


def test_a_class_takes_as_few_queries_as_one_child(student, classmate, practiced):
    def queries(children):
        with CaptureQueriesContext(connection) as made:
            progress_of(children)
        return len(made)

    practice_on(classmate, Pupil(2, Random(3)), last_days(student, 2))
    assert queries([student, classmate]) == queries([student])


def test_each_child_is_read_on_from_their_own_bookmark(student, classmate, practiced):
    behind = Summary.objects.get()
    practice_on(classmate, Pupil(2, Random(3)), last_days(student, 2))
    practice_on(student, Pupil(4, Random(4)), [student.school_class.today])
    expected = progress_of([student, classmate])

    behind.save()
    assert progress_of([student, classmate]) == expected
    Summary.objects.filter(pk=classmate.pk).delete()
    assert progress_of([student, classmate]) == expected
