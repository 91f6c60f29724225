"""A child's day through the pages, and off the usual path."""

from datetime import date
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from classroom.assignments import opening
from classroom.hosting.sample.pupil import Pupil
from classroom.learning.models import Change
from classroom.learning.progress import change, progress
from classroom.people import enrollment
from classroom.practice import session
from classroom.practice.models import PracticePlan
from classroom.reports import history
from games.engine.moves import Deal
from games.engine.rival import MATCHED
from games.tables.models import GameSession, Seat
from tests.cast import client_for, make_class
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import Practicer, clock_at
from tests.games.tables.posting import post_move
from tests.reading import words


@pytest.fixture
def clock(school_class):
    with clock_at("2026-03-02T15:00Z") as clock:
        turn_on(school_class, minutes=4)
        yield clock


def placed(student, clock, skill="times-3-4"):
    change([student], Change.Kind.MOVE, skill)
    return Practicer(student, Pupil(8, Random(1)), clock)


@pytest.fixture
def child(student, clock):
    return placed(student, clock)


def home(child):
    return child.client.get(reverse("assignments:home"))


def test_one_form_turns_it_on(teacher, school_class, student):
    client, url = client_for(teacher), reverse("practice:plan", args=[school_class.pk])
    assertNotContains(client_for(student).get(reverse("assignments:home")), 'id="practice"')
    refused = client.post(url, {"grade": 3, "minutes": 90, "days_a_week": 4})
    assertContains(refused, "less than or equal to 30")
    client.post(url, {"grade": 3, "minutes": 10, "days_a_week": 4})
    assertContains(client_for(student).get(reverse("assignments:home")), 'id="practice"')


@pytest.mark.slow
def test_the_first_day_places_warms_up_plays_and_ends(student, clock):
    PracticePlan.objects.update(minutes=7)
    child = Practicer(student, Pupil(4, Random(1)), clock).press().finish()

    assertContains(child.page, "Done for today!")
    assert progress(student).why.startswith(("Placed at Times", "Moved up to Times"))
    assert student.questions.filter(fact="").count() >= 8
    assert student.questions.exclude(fact="").count() >= 4
    assert {table.status for table in GameSession.objects.all()} == {"finished"}
    assert 7 * 60 <= student.practice_days.done().get().seconds_worked < 9 * 60
    assertContains(home(child), "Practice is done for today!")
    assert child.press().at == "practice:today"
    assert child.press("?more=1").warm_up().play().at == "practice:today"


def test_placement_tells_nothing_and_a_missed_fact_is_told(student, clock):
    child = Practicer(student, None, clock).press()
    assertNotContains(child.enter(999).page, "Now you enter it")
    change([student], Change.Kind.MOVE, "division")

    asked = child.press().question
    assertContains(child.enter(999).page, f"It is {asked.expected}. Now you enter it.")
    assert child.enter(998).question == asked
    assert child.enter(asked.expected).question != asked
    asked.refresh_from_db()
    assert asked.given == 999


@pytest.mark.parametrize("text", ["", "seven-ish", "1/0", "9" * 5000, "\0"])
def test_what_is_no_number_is_no_miss(child, text):
    asked = child.press().question
    assert child.enter(text).page.status_code == 422
    assert not child.student.questions.exclude(answered_at=None).exists()
    assert child.question == asked


def test_it_resumes_on_another_device_and_time_away_is_not_slow(child, clock):
    asked = child.press().question
    clock.wait(50)
    child.sign_in()
    assert child.press().question.text == asked.text
    child.enter(asked.expected)
    assert progress(child.student).weak_facts == []

    table = child.warm_up().table
    child.move(table)
    child.sign_in()
    assertNotContains(home(child), table.get_absolute_url())
    assert child.press().table == table


def test_its_games_are_kept_out_of_the_reports_on_other_games(child, classmate, clock):
    child.press().warm_up().play()
    partner = placed(classmate, clock)
    for each in (child, partner):
        each.press("?together=1&more=1").warm_up()
    assert child.table == partner.table
    child.move(child.table)

    assert Seat.objects.filter(player=child.student.pk, move_count__gt=0).count() == 2
    assert not Seat.objects.filter(is_daily=False).exists()
    assert history.games_of([child.student, classmate]) == []


def test_back_to_an_answered_question_changes_nothing(child):
    asked = child.press().question
    child.enter(asked.expected)
    again = child.client.post(reverse("practice:question", args=[asked.pk]), {"answer": 999})
    asked.refresh_from_db()
    assert (again.url, asked.given) == (reverse("practice:today"), asked.expected)


@patch.object(session, "Random", lambda _seed: Random(0))
def test_of_two_devices_that_answer_at_once_the_first_is_kept(child, student):
    asked = child.press().question
    coming = child.enter(asked.expected).question

    session.answer(student, asked, 999)
    assert student.questions.get(pk=asked.pk).given == asked.expected
    assert student.questions.latest("pk") == coming


def test_a_told_fact_that_is_entered_again_in_mid_game_leads_to_the_game(child, student):
    told = child.press().enter(999).question
    table = child.warm_up().table
    while not table.seating[0].turn_count:
        child.move(table)
    student.questions.filter(fact=told.fact).update(given=999)
    student.practice_summary.delete()
    progress(student)

    again = child.client.post(
        reverse("practice:question", args=[told.pk]), {"answer": told.expected}
    )
    assert again.url == table.get_absolute_url()


def test_a_classmates_question_cannot_be_answered(child, classmate):
    asked = child.press().question
    client_for(classmate).post(reverse("practice:question", args=[asked.pk]), {"answer": 999})
    asked.refresh_from_db()
    assert asked.answered_at is None


def test_the_day_turns_at_the_classs_midnight(child, clock):
    clock.wait(hours=14)  # 11 pm in Chicago, and already tomorrow in UTC
    child.sign_in()
    table = child.press().warm_up().table
    assert child.student.practice_days.get().date == date(2026, 3, 2)

    clock.wait(hours=1)
    assert child.client.get(table.get_absolute_url()).url == reverse("practice:today")
    assert child.press().at == "practice:question"
    table.reload()
    assert (table.status, child.student.practice_days.count()) == ("ended", 2)


def test_a_pause_or_turning_it_off_stops_the_questions(child, school_class):
    child.press()
    school_class.paused = True
    school_class.save()
    assert child.enter(1).at == "assignments:home"
    school_class.paused = False
    school_class.save()
    PracticePlan.objects.update(is_on=False)
    assertContains(child.press().page, "Your teacher turned practice off.")
    assert not child.student.questions.exclude(answered_at=None).exists()


def test_a_child_goes_on_in_a_class_where_it_is_still_yesterday(child, clock, other_teacher):
    clock.wait(hours=16)
    child.sign_in()
    child.press().warm_up()
    honolulu = make_class(other_teacher, time_zone="Pacific/Honolulu")
    turn_on(honolulu, grade=7)
    enrollment.move(child.student, honolulu)
    child.student.refresh_from_db()
    child.sign_in()
    assertContains(child.press().finish().page, "Done for today!")
    assert (child.student.practice_days.count(), progress(child.student).skill.grade) == (1, 3)


@pytest.mark.database
def test_two_children_play_one_game_each_on_their_own_skill(student, classmate, clock):
    pair = placed(student, clock, "within-10"), placed(classmate, clock, "like-fractions")
    for each in pair:
        type(student).objects.update(signed_in_until=clock.now().replace(year=2027))
        each.press("?together=1").warm_up()
    table = pair[0].table
    assert table == pair[1].table
    while not table.is_over:
        last = pair[min(table.engine.waiting_on(table.position))].move(table)

    assertContains(last, reverse("practice:go") + "?together=1")
    assert progress(student).knowledge.turns == {"within-10": 3}
    assert progress(classmate).knowledge.turns == {"like-fractions": 3}


def test_my_progress_counts_the_games_of_practice(child):
    child.press().warm_up().play()
    assert "Games played 1" in words(child.client.get(reverse("reports:progress")).text)


def test_a_child_whom_nobody_joins_can_go_on_alone(child):
    waiting = child.press("?together=1").warm_up().table
    assert child.press().table.status == "playing"
    waiting.reload()
    assert waiting.is_over


def test_a_move_takes_no_more_queries_than_in_free_play(child, school_class):
    def queries(table):
        post_move(child.client, table, Deal())
        with CaptureQueriesContext(connection) as made:
            child.move(table)
        return len(made)

    table = child.press().warm_up().table
    in_practice = queries(table)
    child.pupil = Pupil(8, Random(1))
    seats = opening.seats_for([child.student.user], 2, MATCHED)
    free = opening.start_unassigned(school_class, "free", "quad", table.options, seats)
    assert in_practice <= queries(free)
