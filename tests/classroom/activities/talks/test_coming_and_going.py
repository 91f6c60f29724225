from django.urls import reverse
from django.utils import timezone

from classroom.activities.talks.models import NumberTalk
from classroom.activities.talks.running import FORGOTTEN_AFTER
from games.tables.models import Seat
from tests.cast import client_for
from tests.classroom.activities.talks.talking import advance, answer, end, send, talk_table

HOME = "/home/"


def test_a_child_who_signs_in_late_gets_the_deal_once(desk, school_class, student):
    send(desk, school_class)
    for _device in range(2):
        arrival = client_for(student).get(HOME, follow=True)
        assert arrival.redirect_chain == [(talk_table(student).get_absolute_url(), 302)]
    assert student.user.seats.count() == 1


def test_a_child_who_comes_after_the_ways_are_shown_stays_home(desk, school_class, student):
    send(desk, school_class)
    advance(desk, school_class, 2)
    assert client_for(student).get(HOME).status_code == 200
    assert not student.user.seats.exists()


def test_the_end_sends_everyone_home_with_nothing_to_resume(desk, school_class, student, classmate):
    screens = {child: client_for(child) for child in (student, classmate)}
    send(desk, school_class)
    answer(student, "6 + 2")
    end(desk, school_class)

    for child, screen in screens.items():
        home = screen.get(talk_table(child).get_absolute_url(), follow=True)
        assert home.redirect_chain == [(HOME, 302)]
        assert home.context["agenda"].to_resume == []
    assert not Seat.objects.unfinished().exists()


def test_another_deal_takes_the_talk_s_place(desk, school_class, student):
    screen = client_for(student)
    send(desk, school_class)
    first, first_table = NumberTalk.objects.get(), talk_table(student)
    send(desk, school_class, target=9)
    # A page that still shows the first talk can neither end the second nor move it on.
    desk.post(reverse("talks:end", args=[first.pk]))
    desk.post(reverse("talks:advance", args=[first.pk, 2]))

    talk = NumberTalk.objects.running().get()
    assert (talk.target, talk.takes_answers) == (9, True)
    assert screen.get(first_table.get_absolute_url()).url == talk_table(student).get_absolute_url()
    assert Seat.objects.unfinished().count() == 1


def test_a_forgotten_talk_ends_at_the_next_sign_in(desk, school_class, children, student):
    send(desk, school_class)
    NumberTalk.objects.update(started_at=timezone.now() - FORGOTTEN_AFTER)
    assert client_for(student).get(HOME).status_code == 200
    assert not NumberTalk.objects.running().exists()
    assert not Seat.objects.unfinished().exists()


def test_signing_everyone_out_ends_the_talk(desk, school_class, children):
    send(desk, school_class)
    desk.post(reverse("live_class:sign-out", args=[school_class.pk]))
    assert not NumberTalk.objects.running().exists()
    assert not Seat.objects.unfinished().exists()
