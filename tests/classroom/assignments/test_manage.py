import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.standings import standing
from classroom.people.enrollment import erase_class
from games.tables.models import GameSession, Seat
from games.tables.models.session import IDLE_AFTER
from tests.cast import client_for, make_student
from tests.classroom.assignments.making import make_assignment, record_game, seat_together
from tests.playing import play_out


def post(person, action, *args, **data):
    return client_for(person).post(reverse(f"assignments:{action}", args=args), data)


def test_closing_and_reopening_keep_the_open_game(assignment, teacher, student):
    table = opening.start(assignment, student)
    post(teacher, "close", assignment.pk)
    assert post(student, "start", assignment.pk).url == reverse("assignments:home")
    post(teacher, "reopen", assignment.pk)
    assert post(student, "start", assignment.pk).url == table.get_absolute_url()


def test_time_spent_closed_makes_nobody_idle(assignment, teacher, student, classmate):
    table = seat_together(assignment, student, classmate)
    post(teacher, "close", assignment.pk)
    table.seats.update(active_at=timezone.now() - 2 * IDLE_AFTER)
    post(teacher, "reopen", assignment.pk)
    assert not any(seat.is_idle for seat in table.seats.all())


def test_a_trial_leaves_no_score_and_does_not_prevent_deleting(assignment, teacher):
    response = post(teacher, "try", assignment.pk)
    table = play_out(GameSession.objects.get())
    assert response.url == table.get_absolute_url()
    assert (table.class_game.purpose, table.options["rounds"]) == ("trial", 1)
    assert not assignment.games.exists()
    post(teacher, "delete", assignment.pk)
    assert not Assignment.objects.exists()


def test_deleting_a_class_deletes_its_trials(assignment, school_class, teacher):
    post(teacher, "try", assignment.pk)
    erase_class(school_class)
    assert not GameSession.objects.exists()


def test_a_played_assignment_cannot_be_deleted(assignment, teacher, student):
    opening.start(assignment, student)
    response = post(teacher, "delete", assignment.pk)
    assert "can only be closed" in response.client.get(response.url).text
    assert Assignment.objects.exists()


def test_the_list_counts_who_is_done_and_leaves_out_the_excused(
    school_class, teacher, student, classmate
):
    assignment = make_assignment(school_class)
    record_game(assignment, student, 70)
    assignment.adjustments.create(student=make_student(school_class, "Cy"), excused=True)
    page = client_for(teacher).get(reverse("assignments:list", args=[school_class.pk]))
    assert "1 of 2" in page.text


def test_an_override_is_saved_and_can_be_taken_back(assignment, teacher, student):
    post(teacher, "adjust", assignment.pk, student.pk, score=95, comment="Did it on paper")
    assert standing(assignment, student).grade() == 95
    post(teacher, "adjust", assignment.pk, student.pk)
    assert standing(assignment, student).grade() is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"score": 101, "comment": "x"}, "less than or equal to 100"),
        ({"score": 90}, "Say why"),
        ({"score": 90, "excused": "on"}, "An excused child gets no score."),
        ({"due_at": "2001-01-01T09:00"}, "must come after the opening date"),
        ({"due_at": "2098-01-01T09:00"}, "More time must end after"),
    ],
)
def test_a_bad_adjustment_is_explained(assignment, teacher, student, data, message):
    Assignment.objects.update(due_at="2099-01-01T09:00Z")
    assert message in post(teacher, "adjust", assignment.pk, student.pk, **data).text
    assert not assignment.adjustments.exists()


def test_a_game_is_set_aside_and_put_back(assignment, teacher, student):
    seat = record_game(assignment, student, 70)
    assert post(teacher, "set-aside", seat.pk, set_aside=1, next="/teach/x/").url == "/teach/x/"
    assert standing(assignment, student).score is None
    response = post(teacher, "set-aside", seat.pk, set_aside=0, next="//elsewhere.example/")
    assert response.url == student.school_class.get_absolute_url()
    assert standing(assignment, student).score == 70


def test_an_unfinished_game_or_a_computers_seat_is_not_set_aside(assignment, teacher, student):
    childs, computers = opening.start(assignment, student).seating
    post(teacher, "set-aside", childs.pk)
    assert post(teacher, "set-aside", computers.pk).status_code == 404
    assert not Seat.objects.filter(set_aside=True).exists()


def test_nothing_is_adjusted_for_a_child_of_another_class(assignment, teacher, outsider):
    assert post(teacher, "adjust", assignment.pk, outsider.pk).status_code == 404


def test_pages_make_no_more_queries_as_the_class_grows(assignment, school_class, teacher, student):
    pages = [
        (client_for(teacher), reverse("assignments:list", args=[school_class.pk])),
        (client_for(teacher), assignment.get_absolute_url()),
        (client_for(teacher), reverse("assignments:edit", args=[assignment.pk])),
        (client_for(teacher), reverse("assignments:adjust", args=[assignment.pk, student.pk])),
        (client_for(student), reverse("assignments:home")),
    ]

    def grow_and_count():
        record_game(assignment, student, 50)
        record_game(assignment, make_student(school_class, "New"), 50)
        opening.start(make_assignment(school_class), student)
        make_assignment(school_class)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for client, url in pages} == {200}
        return len(queries)

    assert grow_and_count() >= grow_and_count()
