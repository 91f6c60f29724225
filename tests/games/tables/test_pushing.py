"""A partner is sent what they would have fetched, and nothing if they could not have."""

import re
import socket
from contextlib import suppress

import msgspec
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from classroom.people.models import Class, Student, User
from games import live
from games.live.relay import Follower, Partial, mailboxes, relay
from games.tables import play
from tests.cast import client_for
from tests.games.tables import posting
from tests.playing import choose_move, computer, open_game, person


@pytest.fixture
def pushed():
    """Gives the partials that have been sent since it was last called."""
    [(inbox, outbox)] = boxes = mailboxes(1)

    def collect():
        partials = []
        with suppress(BlockingIOError):
            while note := inbox.recv(65536, socket.MSG_DONTWAIT):
                partials.append(msgspec.msgpack.decode(note, type=Partial))
        return partials

    with inbox, outbox:
        relay.join(boxes, 0)
        yield collect
        relay.join([], 0)
        relay.followers.clear()


def follow(seat, client):
    session_key = client.cookies["sessionid"].value
    relay.followers[seat.topic] = Follower(0, str(seat.number), session_key, [seat.topic])


def post_move(table, number, client):
    reply = posting.post_move(client, table, choose_move(table, number), seat=number)
    assert reply.status_code == 200
    table.reload()


def without_stamps(html):
    return re.sub(r'name="form_stamp" value="[^"]*"|delay:\d+s', "", html)


@pytest.mark.parametrize(
    ("game", "robots", "options"),
    [
        ("thirty-eight", 0, {}),
        ("quad", 1, {"skill": "within-20", "turns": 2}),
        ("beat-the-dealer", 1, {"rounds": 2}),
    ],
)
def test_each_partial_is_what_a_refresh_gives(student, classmate, pushed, game, robots, options):
    Student.objects.filter(pk=student.pk).update(opponent="fox", card_back="bee")
    Student.objects.filter(pk=classmate.pk).update(language="ar")
    seats = [person(student), person(classmate), *(computer() for _ in range(robots))]
    table = open_game(game, seats, **options)
    clients = [client_for(student), client_for(classmate)]
    for seat, client in zip(table.seating, clients, strict=False):
        follow(seat, client)

    sent_to = set()
    while not table.is_over:
        mover = min(table.engine.waiting_on(table.position))
        partner = table.seating[1 - mover]
        before = live.revision([partner.topic])
        post_move(table, mover, clients[mover])

        partials = pushed()
        assert len(partials) == live.revision([partner.topic]) - before
        for partial in partials:
            fetched = posting.look(clients[partner.number], table)
            assert partial.stream == str(partner.number)
            assert partial.revision == fetched.context["feed"].revision
            assert without_stamps(partial.html) == without_stamps(fetched.text)
            sent_to.add(partner.number)
    assert sent_to == {0, 1}


@pytest.fixture
def quad(student, classmate, pushed):
    """A table whose next move its watcher would see, the mover, and the watcher."""
    table = open_game("quad", [person(student), person(classmate)], joker_value=1)
    [number] = table.engine.waiting_on(table.position)
    return table, table.seating[number], table.seating[1 - number]


def elsewhere(child):
    return Class.objects.create(name="Another sample class")


LOSSES = {
    "signs out": lambda child, client: client.post("/sign-out/"),
    "is signed out": lambda child, client: Student.objects.filter(pk=child.pk).sign_out(),
    "runs out of time": lambda child, client: Session.objects.update(expire_date=timezone.now()),
    "is barred": lambda child, client: User.objects.filter(pk=child.pk).update(is_active=False),
    "changes class": lambda child, client: Student.objects.filter(pk=child.pk).update(
        school_class=elsewhere(child)
    ),
    "is erased": lambda child, client: play.forget(child.user),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_is_sent_to_a_partner_who(quad, pushed, loss):
    table, mover, watcher = quad
    client = client_for(watcher.player.student)
    follow(watcher, client)

    LOSSES[loss](watcher.player.student, client)
    post_move(table, mover.number, client_for(mover.player.student))

    assert pushed() == []


@pytest.mark.parametrize("who", ["outsider", "teacher"])
def test_following_a_seat_shows_it_only_to_its_player(quad, pushed, request, who):
    table, mover, watcher = quad
    follow(watcher, client_for(request.getfixturevalue(who)))
    post_move(table, mover.number, client_for(mover.player.student))
    assert pushed() == []


def test_a_change_to_the_class_during_the_move_is_left_for_the_page_to_fetch(
    quad, pushed, school_class, monkeypatch
):
    table, mover, watcher = quad
    follow(watcher, client_for(watcher.player.student))
    make_moves = play.make_moves
    monkeypatch.setattr(
        play, "make_moves", lambda *given: (make_moves(*given), live.touch(school_class.topic))
    )
    post_move(table, mover.number, client_for(mover.player.student))
    assert pushed() == []


def test_a_full_mailbox_does_not_hold_up_a_move(quad, pushed):
    table, mover, watcher = quad
    follow(watcher, client_for(watcher.player.student))
    for _ in range(2000):
        relay.send(0, Partial("", 0, "x" * 5000))

    post_move(table, mover.number, client_for(mover.player.student))

    assert table.seating[mover.number].move_count == 1
    assert 0 < len(pushed()) < 2000
