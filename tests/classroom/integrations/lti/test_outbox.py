from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.standings import standing
from classroom.integrations.lti import keys
from classroom.integrations.lti.courier import Courier
from classroom.integrations.lti.models import Activity, Course, Learner, Score
from classroom.people import enrollment
from classroom.reports.student_data import everything_on
from games.tables.scores import rounded
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.integrations.lti.making import arrivals, later, launch, time_passes
from tests.classroom.integrations.lti.peer import HANG_UP, SUBMISSION
from tests.playing import play_out
from tests.servers import claimed_by_another_server


def test_a_finished_assignment_is_sent_once(go, peer, assignment, student):
    table = opening.start(assignment, student)
    go()
    assert peer.requests == []
    play_out(table)
    go()
    Courier().do_round()
    [(_column, score)] = peer.scores
    finished_at = standing(assignment, student).finished_at
    assert score | {"timestamp": ""} == {
        "userId": "ada",
        "scoreGiven": rounded(standing(assignment, student).score),
        "scoreMaximum": 100,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "timestamp": "",
        "submission": {"submittedAt": finished_at.isoformat(timespec="milliseconds")},
        SUBMISSION: {"new_submission": True},
    }


def test_every_change_that_a_teacher_makes_follows(go, peer, assignment, student, teacher, adjust):
    seat = record_game(assignment, student, 62.5)
    for terms in {}, {"score": 0}, {"excused": "on"}, {}:
        adjust(student, **terms)
        go()
    client_for(teacher).post(reverse("assignments:set-aside", args=[seat.pk]), {"set_aside": 1})
    go()
    assert [value for _who, value in arrivals(peer)] == [63, 0, None, 63, None]
    assert [score["comment"] for _n, score in peer.scores if "comment" in score] == ["Excused"]


def test_a_child_who_has_moved_is_still_marked(go, peer, assignment, student, teacher, adjust):
    record_game(assignment, student, 40)
    enrollment.move(student, make_class(teacher, "Room 9"))
    adjust(student, score=90)
    go()
    assert peer.gradebook() == {"ada": 90}


@pytest.mark.parametrize("outage", [HANG_UP, 503, 302])
def test_scores_wait_out_an_outage_in_order(go, peer, student, classmate, adjust, page, outage):
    adjust(student, score=10)
    go()
    peer.outage = outage
    for child, score in (student, 20), (classmate, 30), (student, 40):
        adjust(child, score=score)
        go()
    assert peer.requests.count("columns") == 2, "it waits before it tries again"
    assert "2 scores have not reached Sample LMS" in page("reports:gradebook")
    assert "Nothing is lost" in page("lti:course")
    stamps = [score.changed_at for score in Score.objects.waiting()]

    peer.outage = None
    time_passes()
    Courier().do_round()

    assert arrivals(peer) == [("ada", 10), ("ben", 30), ("ada", 40)]
    sent = [score["timestamp"] for _n, score in peer.scores[1:]]
    assert sent == [stamp.isoformat(timespec="milliseconds") for stamp in stamps]
    assert "not reached" not in page("reports:gradebook")
    assert "No scores are waiting" in page("lti:course")


def test_waits_grow_and_honor_the_platforms_wish(go, peer, student, adjust):
    def next_wait():
        time_passes()
        began = timezone.now()
        go()
        return Course.objects.get().retry_at - began

    adjust(student, score=10)
    peer.outage = 429
    assert next_wait() >= timedelta(seconds=120)
    peer.outage = 503
    waits = [next_wait() for _try in range(9)]
    assert (
        waits[0] < waits[2] < waits[4] < timedelta(minutes=10) <= waits[-1] < timedelta(minutes=11)
    )


@pytest.mark.parametrize("objection", [422, 404, 500])
def test_a_refused_score_holds_up_no_other(go, peer, student, classmate, adjust, page, objection):
    peer.objections["ada"] = objection
    adjust(student, score=10)
    go()
    adjust(classmate, score=20)
    for _try in range(9):
        time_passes()
        go()
    assert peer.gradebook() == {"ben": 20}
    assert f"answered with HTTP {objection}" in page("lti:course")

    peer.objections.clear()
    page("lti:send", "post")
    go()
    assert peer.gradebook() == {"ada": 10, "ben": 20}


def test_scores_wait_out_a_platform_that_fails_on_all(go, peer, student, classmate, adjust, page):
    def next_wait():
        time_passes()
        go()
        return Score.objects.earliest("retry_at").retry_at - timezone.now()

    adjust(student, score=10)
    go()
    peer.outage = 500
    adjust(student, score=20)
    adjust(classmate, score=30)
    assert next_wait() <= timedelta(seconds=5)
    Score.objects.update(changed_at=timezone.now() - timedelta(minutes=3))
    assert timedelta(minutes=2) < next_wait() < timedelta(minutes=5)
    assert "2 scores have not reached Sample LMS" in page("reports:gradebook")

    peer.outage = None
    peer.modified.clear()
    time_passes()
    go()
    assert peer.gradebook() == {"ada": 20, "ben": 30}


def test_a_score_whose_answer_was_lost_arrives_in_the_end(go, peer, student, adjust):
    adjust(student, score=10)
    go()
    Score.objects.update(arrived_at=None)
    go()
    with later(seconds=5):
        go()
    assert peer.gradebook() == {"ada": 10}
    assert not Score.objects.waiting()


def test_a_token_is_used_until_it_runs_out_or_is_withdrawn(go, peer, student, adjust):
    def tokens_for(*scores):
        peer.requests.clear()
        for score in scores:
            adjust(student, score=score)
            go()
            assert peer.gradebook() == {"ada": score}
        return peer.requests.count("token")

    assert tokens_for(1, 2, 3) == 1
    peer.tokens.clear()
    peer.token_seconds = 10
    assert tokens_for(4) == 1
    assert tokens_for(5, 6) == peer.requests.count("columns") == 2


def test_scores_go_on_after_cardinals_key_is_replaced(go, client, peer, student, adjust):
    [old] = peer.tool_keys
    keys.replace()
    new, still_published = client.get("/lti/keys/").json()["keys"]
    assert still_published == old
    assert "d" not in new
    peer.tool_keys = [new]
    adjust(student, score=10)
    go()
    assert peer.gradebook() == {"ada": 10}


def test_a_column_is_found_before_anyone_opens_its_link(go, peer, course, student, page):
    later = make_assignment(course.school_class)
    course.add_column(Activity(later))
    record_game(later, student, 70)
    go()
    assert "No column for it was found" in page("lti:course")

    for key in "another tool’s", "and another", f"assignment-{later.pk}":
        number = peer.add_link(key)
    time_passes()
    go()
    assert peer.gradebook(number) == {"ada": 70}


def test_a_link_that_is_pointed_elsewhere_takes_its_column_along(go, client, peer, course):
    later = make_assignment(course.school_class)
    course.add_column(Activity(later))
    peer.links[0]["custom"]["activity"] = f"assignment-{later.pk}"
    launch(client, peer, "teacher", 0)
    assert list(course.columns.values_list("assignment", "url")) == [(later.pk, peer.column_url(0))]


def test_an_unlinked_course_is_told_nothing(go, peer, student, adjust, page):
    page("lti:unlink", "post")
    adjust(student, score=10)
    go()
    assert peer.requests == []


def test_what_is_stored_is_in_the_download_and_goes_with_the_child(go, peer, student, adjust):
    peer.outage = 503
    adjust(student, score=10)
    go()
    data = everything_on(student)
    assert [row["subject"] for row in data["platform_accounts"]] == ["ada"]
    assert [row["value"] for row in data["platform_scores"]] == [10]
    enrollment.erase_student(student)
    assert not Score.objects.exists()
    assert Learner.objects.get().subject == "ben"


@pytest.mark.database
def test_nothing_is_sent_while_another_server_is_sending(go, peer, assignment, student):
    if connection.vendor != "postgresql":
        pytest.skip("Needs DATABASE_URL.")
    play_out(opening.start(assignment, student))
    with claimed_by_another_server("send scores"):
        Courier().do_round_if_alone()
    assert not peer.scores
    Courier().do_round_if_alone()
    Courier().do_round_if_alone()
    assert [child for child, _score in arrivals(peer)] == ["ada"]


def test_moves_cost_the_courier_little(go, assignment, student, django_assert_num_queries):
    with django_assert_num_queries(3):
        go()
    opening.start(assignment, student)
    with django_assert_num_queries(6):
        go()
