"""What is believed comes from stored rows alone, and is written with them."""

from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone
from msgspec import to_builtins

from classroom.assignments import opening
from classroom.hosting.sample.child import SampleChild
from classroom.hosting.sample.history import play_game
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning import storing
from classroom.learning.models import Change, Day, StoredRecord
from classroom.learning.storing import record_of
from classroom.people import enrollment
from classroom.reports.student_data import everything_on
from games.engine.arithmetic import Operation
from games.engine.moves import AskHint, TakeStep
from tests import playing
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import Practicer, clock_at

pytestmark = pytest.mark.database


def last_days(student, count):
    today = student.school_class.today
    return [today - timedelta(days=ago) for ago in range(count, 0, -1)]


def built_afresh(student):
    StoredRecord.objects.all().delete()
    return record_of(student)


@pytest.fixture
def practiced(student):
    turn_on(student.school_class, minutes=3)
    return practice_on(student, Pupil("times-3-4", Random(1)), last_days(student, 3))


def test_saved_rows_give_what_was_believed_during_play(student, practiced):
    assert sum(mastery.asked for mastery in practiced.skills.values()) > 50
    assert record_of(student) == practiced


def test_writing_it_with_each_answer_is_the_same_as_starting_afresh(student):
    with clock_at("2026-03-03T05:58Z") as clock:  # The first sitting runs past midnight.
        turn_on(student.school_class, minutes=3)
        for skill in ("division", "decimals"):
            child = Practicer(student, clock).press()
            child.play(3, tries=lambda problem: ["987", problem.answer]).finish()
            clock.wait(1)
            storing.change([student], Change.Kind.MOVE, skill)
            clock.wait(hours=10)
            playing.play_out(opening.start(make_assignment(student.school_class), student))
            clock.wait(hours=14)
        assert to_builtins(record_of(student)) == to_builtins(built_afresh(student))


def test_an_evening_in_chicago_is_one_day(student):
    with clock_at("2026-03-02T23:00Z") as clock:
        for _game in range(2):
            playing.play_out(playing.open_game("war", _alone(student), skill="decimals"))
            clock.wait(hours=2)
    assert record_of(student).skills["decimals"].days == 1
    assert built_afresh(student).skills["decimals"].days == 1


def _alone(student):
    return [playing.person(student), playing.computer()]


@pytest.mark.parametrize(("hints", "known"), [(0, {"5 + 8"}), (3, set())])
def test_what_the_target_or_a_hint_gave_away_is_not_known(student, hints, known):
    table = playing.open_game(
        "quad", [playing.person(student)], deal=([8, 5, 2], 11), skill="within-20"
    )
    for _hint in range(hints):
        playing.move(table, 0, AskHint())
    eight, five, two = playing.view_of(table, 0).workspace.pieces
    playing.move(table, 0, TakeStep(eight.id, Operation.ADD, five.id, "13"))
    thirteen = next(one for one in playing.view_of(table, 0).workspace.pieces if one.value == 13)
    playing.move(table, 0, TakeStep(thirteen.id, Operation.SUBTRACT, two.id, "11"))
    assert set(record_of(student).facts) == known
    assert sum(mastery.asked for mastery in record_of(student).skills.values()) == len(known)


def test_a_day_is_set_aside_and_put_back(teacher, student, practiced):
    url, day = reverse("practice:set-day-aside", args=[student.pk]), last_days(student, 1)[0]
    for _twice in range(2):
        client_for(teacher).post(url, {"day": day, "aside": "on"})
    assert all(mastery.last_day != day for mastery in record_of(student).skills.values())
    assert student.practice_days.done().count() == 3, "a day that was done stays done"

    client_for(teacher).post(url, {"day": day})
    assert record_of(student) == practiced


def test_a_record_from_another_release_is_not_read(student, practiced):
    StoredRecord.objects.update(version=0, data="of another shape")
    assert record_of(student) == practiced
    storing.build_outdated()
    assert StoredRecord.objects.get().version == storing.VERSION


def test_a_school_that_upgrades_starts_from_its_answers(school_class, student):
    child, long_ago = SampleChild(student, 0.9, Random(1)), timezone.now() - timedelta(days=90)
    for day, seed in enumerate("abcd"):
        assignment = make_assignment(school_class, shuffle_seed=seed)
        play_game(assignment, [child], long_ago + timedelta(day), practice=0)
    assert len(built_afresh(student).facts) > 3
    assert not StoredRecord.objects.exists(), "reading it writes nothing"


def test_a_child_keeps_their_record_in_another_teachers_class(student, practiced, other_teacher):
    enrollment.move(student, make_class(other_teacher, time_zone="America/New_York"))
    student.refresh_from_db()
    assert built_afresh(student) == practiced


def test_it_is_in_the_childs_download_and_goes_with_them(student, practiced):
    storing.change([student], Change.Kind.UNTIMED)
    data = everything_on(student)
    assert all(data[f"practice_{name}"] for name in ("days", "changes", "summary"))

    enrollment.erase_student(student)
    assert not any(model.objects.exists() for model in (Day, Change, StoredRecord))
