import pytest
from django.urls import reverse

from classroom.people.models import Student
from games import live
from games.engine.storage import to_data
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import go_idle, sign_in
from tests.classroom.assignments.making import seat_together


@pytest.fixture
def press(teacher, school_class):
    def press(name, **data):
        return client_for(teacher).post(reverse(f"live_class:{name}", args=[school_class.pk]), data)

    return press


def test_no_move_is_taken_between_pause_and_resume(press, assignment, student):
    table = seat_together(assignment, student)
    move = {"seat": 0, "count": 0, **to_data(playing.choose_move(table, 0))}
    client, url = client_for(student), reverse("tables:move", args=[table.pk])
    press("pause")
    assert client.post(url, move).status_code == 409
    press("resume")
    assert client.post(url, move).status_code == 302


def test_every_screen_hears_of_a_pause_once(press, school_class):
    press("pause")
    press("pause")
    assert live.revision([school_class.topic]) == 1


def test_a_pause_makes_nobody_idle(press, assignment, student, classmate):
    sign_in(student, classmate)
    table = seat_together(assignment, student, classmate)
    press("pause")
    go_idle(table)
    press("resume")
    assert [seat.is_idle for seat in table.seats.all()] == [False, False]


def test_signing_everyone_out_ends_the_lesson_but_no_game(
    press, school_class, assignment, student, outsider
):
    child, stranger = client_for(student), client_for(outsider)
    table = seat_together(assignment, student)
    Student.objects.filter(pk=student.pk).update(called_to=table)
    press("pause")
    press("sign-out")
    assert child.get(reverse("assignments:home")).url == "/"
    assert stranger.get(reverse("assignments:home")).status_code == 200
    for instance in table, student, school_class:
        instance.refresh_from_db()
    assert (table.status, student.called_to, school_class.paused) == ("playing", None, False)


def test_a_control_leads_back_to_the_site_only(press, school_class):
    board = reverse("live_class:board", args=[school_class.pk])
    assert press("pause", next=f"{board}?assignment=7").url == f"{board}?assignment=7"
    for asked in "//example.org/", "elsewhere", "":
        assert press("pause", next=asked).url == board
