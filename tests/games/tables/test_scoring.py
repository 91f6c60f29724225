"""A score cannot be had without the math, and an older game keeps the rule that it began with."""

from fractions import Fraction

import pytest

from games.engine.answers import solve
from games.engine.marks import Scoring, nearness
from games.engine.moves import AskHint, Finish, GiveAnswer, Pass, TypeCalculation
from games.engine.refusals import Refusal
from games.tables import dealing, play, replay
from games.tables.models import GameSession, Seat
from tests.cast import client_for, make_student
from tests.games.tables.posting import look
from tests.playing import choose_move, computer, move, open_game, person, play_until, view_of

WHOLE = {"arithmetic": "whole"}


def as_begun_earlier(table, scoring=Scoring.FIRST):
    table.scoring = scoring
    table.state = table.engine.dump(dealing.opening_position(table, len(table.seating)))
    table.save()
    return table


def one_turn(table, *moves):
    for played in moves:
        move(table, 0, TypeCalculation(played) if isinstance(played, str) else played)
    return table.seats.get(number=0)


@pytest.mark.parametrize(
    ("cards", "target", "options", "moves", "scores"),
    [
        ([2, 3, 4, 1], 10, WHOLE, ["2+3+4+1"], (100, 10, 0)),
        ([2, 3, 4, 1], 10, WHOLE, ["4*2+3-1"], (100, 100, 100)),
        ([2, 3, 5, 1], 10, WHOLE, ["(2+3+5)*1"], (100, 10, 0)),
        ([1, 1, 1], 3, WHOLE, ["1+1+1"], (100, 100, 100)),
        ([3, 6, 2, 7], 8, {}, ["6+2"], (75, 60, 50)),
        ([3, 6, 2, 7], 8, {}, ["3+2=5", Pass()], (50, 10, 10)),
        ([3, 6, 2, 8], 8, {}, ["3+2=5", Finish()], (75, 10, 10)),
        ([3, 6, 2, 7], 8, {}, [*[AskHint()] * 3, "6+7-3-2"], (50, 10, 0)),
        ([7, 8, 6], 50, {"skill": "times-6-9"}, ["7+8=15", Pass()], (50, 10, 10)),
        ([7, 8, 6], 50, {"skill": "times-6-9"}, ["7*8=56", Pass()], (50, 35, 35)),
        ([7, 8, 6], 50, {"skill": "times-6-9"}, ["7*8-6"], (100, 100, 100)),
    ],
)
def test_a_turn_of_quad_under_each_rule(student, cards, target, options, moves, scores):
    def table():
        return open_game("quad", [person(student)], deal=(cards, target), **options)

    earned = [one_turn(as_begun_earlier(table(), scoring), *moves).score for scoring in Scoring]

    assert earned == pytest.approx(scores)
    for stored in GameSession.objects.all():
        assert replay.story(stored)[-1].position == stored.position


def test_the_coach_says_why_sums_earned_nothing_and_shows_a_product(student):
    table = open_game("quad", [person(student)], deal=([2, 3, 4, 1], 10), **WHOLE)
    one_turn(table, "2+3+4+1")

    review = view_of(table, 0).recaps[0].review
    assert review.skipped_math
    assert not review.was_best
    assert "*" in review.best.expression


def test_a_pass_that_had_to_be_is_left_out_of_best_play(student):
    table = open_game(
        "quad", [person(student), computer()], seed="1", two_card_target=True, joker_value=1
    )
    while not table.is_over:
        building = view_of(table, 0).phase == "build"
        move(table, 0, Pass() if building else choose_move(table, 0))

    seat = table.seats.get(number=0)
    assert 0 < seat.unmarked_turns == seat.turns.filter(best="0").count() < seat.own_turns
    assert seat.score == seat.best_play == 0


def test_standing_on_two_cards_short_of_the_target_earns_a_quarter(student):
    table = open_game("beat-the-dealer", [person(student), computer()], seed="1", rounds=1)
    view = view_of(table, 0)
    best = table.engine.best([c.value for c in view.hand], view.target, view.options.arithmetic)
    assert best.value != view.target

    assert one_turn(table, f"{best.expression}={best.value}", Finish()).best_play == 25


def test_distance_is_counted_in_the_cards_smallest_parts():
    assert nearness(Fraction(1, 4), [Fraction(3, 8), 1], too_soon=False) == Fraction(1, 3)


def test_a_guest_in_38_cannot_show_the_child_the_answers(student):
    table = open_game("thirty-eight", [person(student), Seat(kind=Seat.Kind.GUEST)])
    play_until(table, lambda table: view_of(table, 0).question)

    for _question in ("difference", "total"):
        with pytest.raises(Refusal):
            move(table, 1, choose_move(table, 1))
        assert look(client_for(student), table, seat=1).context["me"] is None
        move(table, 0, GiveAnswer(str(solve(view_of(table, 0).question))))

    assert look(client_for(student), table, seat=1).context["me"].number == 1
    move(table, 1, choose_move(table, 1))


@pytest.mark.parametrize(
    ("rounds_left_to_it", "earlier", "score"), [(2, False, 100), (3, False, None), (10, True, 100)]
)
def test_a_round_of_38_that_a_stand_in_answered_is_not_the_childs(
    student, rounds_left_to_it, earlier, score
):
    partner = make_student(student.school_class, "Sample Partner")
    table = open_game("thirty-eight", [person(student), person(partner)])
    if earlier:
        as_begun_earlier(table)
    for _round in range(rounds_left_to_it):
        play_until(table, lambda table: view_of(table, 0).question)
        play.hand_over(table, 0, only_if_idle=False)
        play.take_back(table, 0)
    play_until(table, lambda table: False)

    assert [seat.score for seat in table.seats.order_by("number")] == [score, 100]
