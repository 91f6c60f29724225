"""The prepared queries agree with the ORM."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.forms import model_to_dict
from django.utils import timezone

from classroom.learning.models import Question
from classroom.people.models import User
from games.tables import prepared
from games.tables.models import GameSession, Move, Seat
from games.tables.prepared import Lookup
from tests.playing import computer, open_game, person, play_out


def test_a_lookup_builds_the_same_objects_as_its_queryset(student, django_assert_num_queries):
    table = play_out(open_game("quad", [person(student), computer()]))
    seats = Seat.objects.select_related("table", "player__student").order_by("-number")

    with django_assert_num_queries(1):
        robot, child = Lookup(lambda pk: seats.filter(table=pk)).all(table.pk)
        found = [robot, child, child.table, child.player, child.player.student]
        assert robot.player is None

    robot, child = seats.filter(table=table)
    expected = [robot, child, child.table, child.player, child.player.student]
    assert list(map(model_to_dict, found)) == list(map(model_to_dict, expected))
    for ours, theirs in zip(found, expected, strict=True):
        assert vars(ours) | {"_state": None} == vars(theirs) | {"_state": None}
        assert vars(ours._state) == vars(theirs._state)


def test_a_lookup_takes_its_values_anew_each_time_wherever_they_stand(student):
    table = open_game("quad", [person(student), computer()])

    @Lookup
    def seats(since, game):
        tables = GameSession.objects.filter(game=game, created_at__gte=since)
        return Seat.objects.filter(table__in=tables, kind="person", active_at__gte=since)

    opened = table.created_at.astimezone(ZoneInfo("Asia/Tokyo")) - timedelta(seconds=1)
    assert seats.all(opened, "quad") == [table.seating[0]]
    assert seats.all(opened, "war") == []
    assert seats.all(opened + timedelta(seconds=2), "quad") == []


def test_a_lookup_knows_that_a_related_row_is_missing(student, django_assert_num_queries):
    users = Lookup(lambda pk: User.objects.select_related("teacher").filter(pk=pk))
    with django_assert_num_queries(1):
        assert not users.first(student.pk).is_teacher


def test_a_lookup_finds_nothing_for_a_key_that_is_unknown_or_too_large(db):
    tables = Lookup(lambda pk: GameSession.objects.filter(pk=pk))
    assert tables.first(1) is None
    assert tables.first(10**30) is None


def test_inserted_rows_read_back_as_they_were(student, classmate):
    seat = open_game("quad", [person(student), person(classmate)]).seating[0]
    moves = [Move(seat=seat, number=n, data={"text": "6 ÷ '%s'"}, made_by="person") for n in (2, 1)]
    prepared.insert(moves)
    stored = seat.moves.order_by("pk")
    assert [model_to_dict(move, exclude=["id"]) for move in stored] == [
        model_to_dict(move, exclude=["id"]) for move in moves
    ]


def test_a_field_with_a_stored_form_of_its_own_keeps_it(student):
    prepared.insert([Question(student=student, text="1 + 1", expected=10**30)])
    questions = Lookup(lambda pk: Question.objects.filter(student=pk))
    assert questions.first(student.pk).expected == 10**30


def test_an_update_writes_the_named_fields_of_one_row_if_it_is_as_expected(student, classmate):
    table = open_game("quad", [person(student), person(classmate)])
    seat, now = table.seating[0], timezone.now()
    seat.player, seat.left_at, seat.hints = None, now, 3

    assert not prepared.update(seat, ["hints"], move_count=1)
    assert prepared.update(seat, ["player", "left_at"], move_count=0)

    stored = table.seats.order_by("number").values_list("player", "left_at", "hints")
    assert list(stored) == [(None, now, 0), (classmate.pk, None, 0)]
