"""What Canvas and Moodle make of a score."""

from datetime import UTC, datetime

import pytest

from classroom.integrations.lti.courier import Courier
from classroom.integrations.lti.models import Activity, Platform, Score
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.integrations.lti.making import arrivals, later, launch, time_passes
from tests.classroom.practice.making import turn_on

FINISHED = datetime(2024, 3, 1, 9, 30, tzinfo=UTC)


def test_work_is_handed_in_once_when_it_was_finished(go, peer, assignment, student, adjust):
    record_game(assignment, student, 60, finished_at=FINISHED)
    for terms in {}, {"score": 80}, {"excused": "on"}, {}:
        adjust(student, **terms)
        go()
    assert [value for _who, value in arrivals(peer)] == [60, 80, None, 60]
    assert peer.submissions == {(0, "ada"): [FINISHED]}


def test_an_override_hands_nothing_in_for_the_child(go, peer, assignment, student, adjust):
    adjust(student, score=80)
    go()
    assert (peer.gradebook(), peer.submissions) == ({"ada": 80}, {})
    record_game(assignment, student, 60, finished_at=FINISHED)
    adjust(student)
    go()
    assert peer.submissions == {(0, "ada"): [FINISHED]}


def test_practice_is_never_handed_in(go, peer, course, student):
    turn_on(course.school_class, days_a_week=7)
    link = peer.add_link("daily-practice")
    course.add_column(Activity(), peer.column_url(link))
    Score.objects.create(column=course.columns.last(), learner=student.lti_accounts.get(), value=5)
    go()
    assert "ada" in peer.gradebook(link)
    assert peer.submissions == {}


def test_a_score_arrives_when_no_attempt_is_left(go, peer, assignment, student):
    peer.attempts_allowed, peer.submissions = 1, {(0, "ada"): [FINISHED]}
    record_game(assignment, student, 60)
    go()
    assert peer.gradebook() == {"ada": 60}


def test_scores_stored_without_a_date_get_it_and_none_goes_twice(
    go, peer, assignment, student, classmate
):
    peer.objections["ben"] = 422
    for child in student, classmate:
        record_game(assignment, child, 60, finished_at=FINISHED)
    go()
    Score.objects.update(finished_at=None, is_submitted=False)
    peer.objections.clear()
    Courier().do_round()
    assert arrivals(peer) == [("ada", 60), ("ben", 60)]
    assert peer.submissions[0, "ben"] == [FINISHED]


def test_a_locked_column_holds_up_no_other(go, peer, course, student, classmate, adjust, page):
    peer.locked.add(0)
    for child in student, classmate:
        adjust(child, score=10)
    go()
    second = make_assignment(course.school_class)
    course.add_column(Activity(second), peer.column_url(peer.add_link("second")))
    record_game(second, student, 70)
    go()
    assert (peer.gradebook(0), peer.gradebook(1)) == ({}, {"ada": 70})
    assert "locked" in page("lti:course")


def test_a_quick_correction_arrives(go, peer, student, adjust):
    peer.clock_ahead = 30
    for score in 10, 100:
        adjust(student, score=score)
        go()
    assert Score.objects.waiting().count() == 1
    with later(minutes=1):
        go()
    assert peer.gradebook() == {"ada": 100}
    assert not Score.objects.waiting()


@pytest.mark.parametrize("is_opened", [False, True])
def test_a_link_that_is_added_again_gets_every_score(
    go, client, peer, course, assignment, student, classmate, adjust, is_opened
):
    adjust(student, score=10)
    go()
    peer.deleted.add(0)
    again = peer.add_link(f"assignment-{assignment.pk}")
    if is_opened:
        launch(client, peer, "teacher", again)
    adjust(classmate, score=20)
    go()
    go()
    assert peer.gradebook(again) == {"ada": 10, "ben": 20}
    assert course.columns.get().url == peer.column_url(again)


def test_a_404_for_one_child_does_not_lose_the_column(
    go, peer, course, assignment, student, adjust
):
    peer.add_link(f"assignment-{assignment.pk}")
    peer.objections["ada"] = 404
    adjust(student, score=10)
    go()
    time_passes()
    go()
    assert course.columns.get().url == peer.column_url(0)


def test_teachers_are_told_that_moodle_keeps_a_typed_grade(course, page):
    assert "Overridden" not in page("lti:course")
    Platform.objects.update(kind="moodle")
    assert "Overridden" in page("lti:course")
