"""A game that is packed tells all that it told before."""

import json
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning import storing
from classroom.people.enrollment import erase_student
from games.tables import packing
from games.tables.models import Answer, GameSession, Move, Pack, Seat
from games.tables.models.packs import as_rows
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.classroom.practice.making import turn_on
from tests.games.tables.telling import all_that_games_tell
from tests.playing import play_out


def make_old():
    GameSession.objects.exclude(finished_at=None).update(finished_at=timezone.now() - timedelta(2))


@pytest.fixture
def shared(student, classmate):
    table = play_out(seat_together(make_assignment(student.school_class), student, classmate))
    make_old()
    return table


def test_days_of_practice_tell_the_same_once_packed(student):
    turn_on(student.school_class)
    days = [student.school_class.today - timedelta(ago) for ago in (4, 3)]
    believed = practice_on(student, Pupil("times-2-5-10", Random(1)), days)
    told = all_that_games_tell()
    packing.pack_old_games()
    assert Move.objects.count() == Answer.objects.count() == 0
    assert all_that_games_tell() == told
    storing.rebuild(student)
    assert storing.record_of(student) == believed


def test_only_games_that_are_long_over_are_packed(shared, student):
    assignment = make_assignment(student.school_class)
    play_out(seat_together(assignment, student))
    seat_together(assignment, student)
    packing.pack_old_games()
    packing.pack_old_games()
    assert list(Pack.objects.values_list("table", flat=True)) == [shared.pk]


def test_a_packed_games_pages_open(shared, student, teacher):
    packing.pack_old_games()
    for person in (student, teacher):
        for name in ("tables:table", "tables:replay"):
            assert client_for(person).get(reverse(name, args=[shared.pk])).status_code == 200


def test_a_move_that_is_sent_again_is_known_in_a_packed_game(shared, student):
    seat = shared.seat_of(student.pk)
    form = {"seat": seat.number, "count": 0, "moves": json.dumps([seat.moves.get(number=1).data])}
    packing.pack_old_games()
    assert (
        client_for(student).post(reverse("tables:move", args=[shared.pk]), form).status_code == 200
    )


@pytest.mark.parametrize("meanwhile", [False, True])
def test_erasing_a_child_takes_their_answers_out_of_a_shared_game(
    shared, student, classmate, meanwhile, monkeypatch
):
    kept = list(map(str, packing.answers_at(classmate.user.seats.all())))
    assert kept
    if meanwhile:
        read = packing._by_table

        def read_and_erase(model, tables):
            rows = read(model, tables)
            if model is Answer:
                erase_student(student)
            return rows

        monkeypatch.setattr(packing, "_by_table", read_and_erase)
        packing.pack_old_games()
        monkeypatch.undo()
    packing.pack_old_games()
    if not meanwhile:
        erase_student(student)
    assert list(map(str, packing.answers_at(Seat.objects.all()))) == kept
    assert Pack.objects.get().answer_count == len(kept)
    assert client_for(classmate).get(reverse("tables:replay", args=[shared.pk])).status_code == 200
    erase_student(classmate)
    assert not Pack.objects.exists()


def test_a_pack_as_first_stored_opens():
    contents = Pack(data=Path(__file__).with_name("first.pack").read_bytes()).contents
    first = next(as_rows(contents.answers))
    assert (first["question"], first["given"], first["answered_at"].isoformat()) == (
        "60 × 8",
        "480",
        "2026-12-16T09:20:26.225000+00:00",
    )
    assert len(list(as_rows(contents.moves))) == 18
