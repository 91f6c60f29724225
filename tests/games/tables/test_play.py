"""What playing stores, and the scores that come of it."""

import pytest

from games import live
from games.engine.moves import AskHint, Finish, Pass, TypeCalculation, Undo
from games.engine.registry import GAMES
from games.tables import play, replay
from games.tables.host import Unavailable
from games.tables.models import Answer, GameSession, Move, Seat, Turn
from tests.cast import make_student
from tests.playing import (
    choose_move,
    computer,
    make_move,
    move,
    open_game,
    person,
    play_out,
    play_until,
)
from tests.races import at_once

KNOWN_DEAL = ([3, 6, 2, 7], 8)


@pytest.fixture
def known(student):
    return open_game("quad", [person(student)], deal=KNOWN_DEAL)


def play_typed(table, *moves):
    for played in moves:
        move(table, 0, TypeCalculation(played) if isinstance(played, str) else played)
    return table.seats.get(number=0)


@pytest.mark.parametrize("game", GAMES)
def test_a_flawless_game_scores_100_and_replays(student, game):
    table = play_out(open_game(game, [person(student), computer()]))

    child, robot = table.seats.order_by("number")
    assert table.status == GameSession.Status.FINISHED
    assert (child.answers_right, child.own_turns) == (child.answers_asked, table.turns_each)
    assert child.turns.count() == (0 if game in ("war", "salute") else table.turns_each)
    parts = [part for part in (child.accuracy, child.best_play) if part is not None]
    assert child.score == pytest.approx(sum(parts) / len(parts))
    assert child.score > 90
    assert (robot.score, robot.answers.count(), robot.turns.count()) == (None, 0, 0)
    assert set(robot.moves.values_list("made_by", flat=True)) == {"computer"}
    assert table.engine.dump(replay.story(table)[-1].position) == table.state


def test_the_score_is_never_far_above_accuracy(known):
    seat = play_typed(known, "6+2=9", "6+2=8", Finish())

    assert (seat.accuracy, seat.best_play, seat.score) == (0, 50, 20)
    assert list(seat.answers.order_by("number").values_list("given", "attempt", "slip")) == [
        ("9", 1, "off_by_one"),
        ("8", 2, ""),
    ]
    turn = seat.turns.get()
    assert (turn.achieved, turn.best, turn.mark, sorted(turn.played)) == ("2", "4", 0.5, [2, 6])


def test_undone_steps_do_not_count_and_misses_stay(known):
    missed_and_undone = "3+2=5", Undo(), "7+3=11", "7+3=10", Undo()
    seat = play_typed(known, *missed_and_undone, "6+7=13", "13-3-2")

    assert (seat.answers_right, seat.answers_asked, seat.score) == (1, 2, 70)
    assert [one.given for one in seat.answers.order_by("number") if one.is_asked] == [
        "11",
        "13",
    ]


def test_hints_are_recorded_and_cap_the_turn(known):
    seat = play_typed(known, AskHint(), AskHint(), "6+7-3-2")

    assert (seat.hints, seat.turns.get().hint_stage, seat.best_play) == (2, 2, 50)


def test_with_no_answers_the_score_is_best_play_alone(known):
    seat = play_typed(known, Pass())

    assert (seat.accuracy, seat.best_play, seat.score) == (None, 0, 0)


def test_finishing_38_scored_by_the_site_earns_100(student):
    table = play_out(open_game("thirty-eight", [person(student), computer()], site_scores=True))

    seat = table.seats.get(number=0)
    assert (seat.accuracy, seat.best_play, seat.score) == (None, None, 100)


@pytest.mark.parametrize(("own_turns", "score"), [(7, None), (8, 100)])
def test_a_game_counts_from_four_fifths_of_its_turns(student, classmate, own_turns, score):
    table = open_game("thirty-eight", [person(student), person(classmate)], site_scores=True)
    play_until(table, lambda table: table.seating[0].turn_count == own_turns)
    play.hand_over(table, 0, only_if_idle=False)
    play_out(table)

    seat = table.seats.get(number=0)
    assert (seat.turn_count, seat.turns.count(), seat.score) == (10, own_turns, score)
    assert seat.moves.filter(made_by=Move.Maker.STAND_IN).count() == 10 - own_turns


def test_a_move_from_an_older_table_is_worked_out_again(student, classmate):
    table = open_game("beat-the-dealer", [person(student), person(classmate)])
    older = GameSession.objects.get(pk=table.pk)
    second = choose_move(older, 1)

    move(table, 0, choose_move(table, 0))
    make_move(older, 1, 0, second)

    assert list(table.seats.values_list("move_count", flat=True)) == [1, 1]
    assert table.engine.dump(replay.story(older)[-1].position) == older.state


def raised_by(table, actions):
    """Do the actions at once, each on its own copy of the table. Returns what each one raised."""
    copies = [GameSession.objects.get(pk=table.pk) for _action in actions]
    assert all(copy.seating for copy in copies)

    def run(number):
        try:
            actions[number](copies[number])
        except (play.AlreadySaved, Unavailable) as error:
            return type(error)

    return at_once(run, range(len(actions)))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_moves_all_count(school_class):
    children = [make_student(school_class, f"Child {number}") for number in range(6)]
    table = open_game("beat-the-dealer", [person(child) for child in children])
    moves = [choose_move(table, number) for number in range(6)]

    raised = raised_by(table, [lambda t, n=n: make_move(t, n, 0, moves[n]) for n in range(6)])

    table.reload()
    assert raised == [None] * 6
    assert [seat.move_count for seat in table.seating] == [1] * 6
    assert table.engine.dump(replay.story(table)[-1].position) == table.state


@pytest.mark.django_db(transaction=True)
def test_the_same_move_sent_at_once_is_stored_once(known):
    raised = raised_by(known, [lambda t: make_move(t, 0, 0, TypeCalculation("6+2=9"))] * 4)

    assert raised.count(None) == 1
    assert raised.count(play.AlreadySaved) == 3
    assert (Move.objects.count(), Answer.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_last_seat_seats_one_child(school_class, student):
    table = open_game("quad", [person(student), Seat(kind=Seat.Kind.OPEN)])
    racers = [make_student(school_class, f"Child {number}").user for number in range(5)]

    raised = raised_by(
        table, [lambda t, user=user: play.sit(t, Seat(player=user)) for user in racers]
    )

    table.reload()
    assert raised.count(Unavailable) == 4
    assert table.seating[1].player == racers[raised.index(None)]
    assert table.status == GameSession.Status.PLAYING


def test_private_work_wakes_nobody_else(student, classmate):
    table = open_game("beat-the-dealer", [person(student), person(classmate)])
    mine, theirs = ([seat.topic] for seat in table.seating)

    move(table, 0, AskHint())
    assert (live.revision(mine), live.revision(theirs)) == (1, 0)

    play_until(table, lambda table: not table.seating[0].awaited)
    assert live.revision(theirs) == 1


def test_a_seat_cannot_store_moves_without_end(known):
    known.seats.update(move_count=play.MOVES_PER_SEAT)

    with pytest.raises(Unavailable, match="too many moves"):
        move(known, 0, Pass())


def test_forgetting_a_player_leaves_a_game_that_replays_and_goes_on(student, classmate):
    alone = play_out(open_game("quad", [person(student), computer()]))
    shared = open_game("quad", [person(student), person(classmate)])
    play_until(shared, lambda table: all(seat.answers_asked for seat in table.seating))

    play.forget(student.user)

    assert not GameSession.objects.filter(pk=alone.pk).exists()
    assert {turn.seat.player_id for turn in Turn.objects.all()} == {classmate.pk}
    assert {answer.seat.player_id for answer in Answer.objects.all()} == {classmate.pk}
    play_out(shared)
    gone, stayed = shared.seats.order_by("number")
    assert (gone.name, gone.answers_asked, gone.score) == ("Former player", 0, None)
    assert stayed.score == 100
    assert shared.engine.dump(replay.story(shared)[-1].position) == shared.state
