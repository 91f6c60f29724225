"""Typed calculations, and the pieces that their numbers stand for."""

from fractions import Fraction
from random import Random

import pytest

from games.engine.arithmetic import Arithmetic, Operation, Step, calculate
from games.engine.events import Answered, TurnEnded, Undone
from games.engine.expressions import write_expression
from games.engine.moves import Finish
from games.engine.refusals import Reason
from games.engine.sameness import as_expression
from tests.games.engine.rigging import talk


def quad(cards, target, arithmetic="fractions"):
    return talk("quad", cards, target, arithmetic=Arithmetic(arithmetic))


def answers(events):
    return [(event.question, event.correct) for event in events if isinstance(event, Answered)]


def test_a_whole_expression_is_one_answer_and_a_bare_one_ends_the_turn():
    answered, ended = quad([3, 6, 2, 7], 8).play("6+7-3-2")
    assert (answered.question, answered.operation, answered.given) == ("6 + 7 − 3 − 2", None, 8)
    assert [step.result for step in ended.steps] == [13, 10, 8]


def test_a_bare_expression_that_is_not_the_target_is_a_miss():
    table = quad([3, 6, 2, 7], 8)
    [answered] = table.play("6+7-3")
    assert (answered.given, answered.expected) == (8, 10)
    assert table.view().workspace.feedback.typed == "6 + 7 − 3"
    assert table.pieces == [3, 6, 2, 7]


def test_a_bare_expression_whose_value_is_told_comes_back_ready_for_it():
    table = quad([3, 6, 2, 7], 8)
    table.play(*["6+7-3"] * 3)
    feedback = table.view().workspace.feedback
    assert answers(table.play(f"{feedback.typed}{feedback.expected}")) == [("6 + 7 − 3", True)]


def test_typed_steps_are_an_answer_each_and_wait_for_finish():
    table = quad([3, 6, 2, 7], 8)
    assert answers(table.play("6+7=13; 13-3=10\n8=10-2")) == [
        ("6 + 7", True),
        ("13 − 3", True),
        ("10 − 2", True),
    ]
    assert table.result is None
    assert table.play(Finish())[0].achieved == 4


def test_a_run_on_is_read_as_steps_with_a_note():
    table = quad([10, 4, 7, 6], 13)
    table.play("10-4=6+7=13")
    assert table.pieces == [13, 6]
    assert table.view().workspace.feedback.run_on


def test_the_steps_before_a_miss_are_kept_and_the_rest_handed_back():
    table = quad([3, 6, 2, 7], 8)
    assert answers(table.play("6+7=13; 13-3=11; 11-2=9")) == [("6 + 7", True), ("13 − 3", False)]
    assert table.pieces == [3, 13, 2]
    assert table.view().workspace.feedback.typed == "13 − 3 = 11; 11 − 2 = 9"
    assert [event.attempt for event in table.play("13-3=10; 10-2=8")] == [2, 1]


def test_typing_it_all_again_replaces_the_work():
    table = quad([3, 6, 2, 7], 8)
    table.play("6+7=13; 13-3=11")
    undone, first, second = table.play("6+7=13; 13-3=10")
    assert (undone, first.attempt, second.attempt) == (Undone(1), 1, 2)
    assert table.pieces == [10, 2]


def test_a_replacement_with_no_right_step_leaves_the_work():
    table = quad([3, 6, 2, 7], 8)
    table.play("6+7=13")
    assert answers(table.play("6+2=9")) == [("6 + 2", False)]
    assert table.play("6=6") == []
    assert table.pieces == [3, 13, 2]


def test_a_lone_number_claims_a_card_or_result_and_is_no_answer():
    [ended] = quad([3, 8, 2, 7], 8).play("8")
    assert ended.played == (8,)
    table = quad([6, 8, 2, 7], 8)
    table.play("6+2=8")
    assert table.play("8")[0].played == (6, 2)


@pytest.mark.parametrize(
    ("cards", "target", "text", "used"),
    [
        ([10, 4, 6, 2], 8, "10-4=6; 6+2", 3),
        ([10, 4, 6, 2], 10, "10-4=6; 6+6-2", 4),
        ([10, 4, 6, 1, 2], 8, "10-4=6; 6+1=7; 6+2", 3),
        ([10, 4, 6, 1, 2], 8, "10-4=6; 6+2=8; 6+1=7; 8", 3),
        ([2, 7, 6, 1], 12, "2 ÷ (7 ÷ 6 − 1)", 4),
        ([2, 7, 6, 1], 12, "7/6=7/6; 7/6-1=1/6; 2÷1/6", 4),
        ([7, 2, 4], 14, "7÷2=3.5; 7/2*4", 3),
        ([7, 2, 4], 14, "7÷2=3 1/2; 4 x 7/2", 3),
        ([7, 2, 7, 2, 4], 14, "7÷2=7/2; 7/2*4", 3),
        ([7, 2, 7, 2], 7, "7÷2=7/2; 7/2+7/2", 4),
        ([3, 6, 2, 7], 8, "-3+6+7-2", 4),
        ([3, 6, 2, 7], 8, "-3-2+6+7", 4),
        ([3, 6, 2, 7], 8, "6+7+(-3)+(-2)", 4),
        ([3, 6, 2, 7], 8, "-3+7=4; -2+4+6", 4),
        ([3, 2, 7], 1, "-2x3+7", 3),
        ([3, 10, 7, 2, 9], 2, "3-10=-7; -7+9", 3),
        ([3, 10, 1], 8, "3-10=-7; 1-(-7)", 3),
        ([3, 10, 2, 1, 5], 14, "3-10=-7; -7/2=-3.5; -7/2*(1-5)", 5),
    ],
)
def test_any_correct_calculation_counts_with_the_most_cards(cards, target, text, used):
    ended = quad(cards, target).play(text)[-1]
    assert isinstance(ended, TurnEnded)
    assert ended.achieved == used


@pytest.mark.parametrize(
    ("text", "reason", "params"),
    [
        ("6+9=15", Reason.CARD_NOT_THERE, {"value": 9}),
        ("36-7=29", Reason.CARD_NOT_THERE, {"value": 36}),
        ("6+6=12", Reason.CARD_USED_TWICE, {"value": 6}),
        ("6+7=13; 13-3=10; 13-2=11", Reason.CARD_USED_TWICE, {"value": 13}),
        ("6+7=14; 14-9=5", Reason.CARD_NOT_THERE, {"value": 9}),
        ("6+2=8; 7/3=2", Reason.UNEVEN_DIVISION, {"left": 7, "right": 3}),
        ("7/(6-2*3)", Reason.DIVISION_BY_ZERO, {}),
        ("-3-2=-5", Reason.CARD_NOT_THERE, {"value": -3}),
        ("(6+7)/2=8", Reason.UNEVEN_DIVISION, {"left": "(6 + 7)", "right": 2}),
        ("6+7=10+3", Reason.RESULT_MISSING, {}),
        ("7", Reason.TARGET_NOT_MADE, {"target": 8}),
        ("7=8", Reason.UNREADABLE, {}),
    ],
)
def test_a_rule_break_anywhere_refuses_the_whole_calculation(text, reason, params):
    refusal = quad([3, 6, 2, 7], 8, "whole").refusal(text)
    assert (refusal.reason, refusal.params) == (reason, params)


def test_a_card_taken_away_first_is_marked_as_typed_and_kept_as_a_subtraction():
    table = quad([3, 6, 2, 7], 8)
    assert answers(table.play("-3+7=-10", "-3+7=4")) == [("(−3) + 7", False), ("(−3) + 7", True)]
    assert table.view().workspace.steps == (Step(7, Operation.SUBTRACT, 3, 4),)


def test_working_that_ends_at_the_target_claims_it():
    assert quad([3, 6, 2, 7], 8).play("6+7-3-2=13-5")[-1].achieved == 4


def test_a_retyped_calculation_is_refused_for_its_own_fault():
    table = quad([3, 6, 2, 7], 8)
    table.play("6+7=13")
    refusal = table.refusal("6+7=13; 13-5=8")
    assert (refusal.reason, refusal.params) == (Reason.CARD_NOT_THERE, {"value": 5})


def test_beat_the_dealer_needs_the_result():
    assert talk("beat-the-dealer", [5, 2], 7).refusal("5+2").reason is Reason.RESULT_MISSING


def test_a_long_run_of_ambiguous_numbers_is_still_judged():
    cards = [value for value in range(1, 12) for _ in range(4)]
    steps = [f"{n}+1={n + 1}; {n + 1}-{n}=1" for n in range(2, 12) for _ in range(2)]
    refusal = quad(cards, 13).refusal("; ".join([*steps, "99+1=100"]))
    assert refusal.params == {"value": 99}


@pytest.mark.parametrize("seed", range(40))
def test_random_right_steps_are_all_accepted(seed):
    rng = Random(seed)
    cards = rng.sample([1, 2, 3, 4, 6] * 4, rng.randint(2, 12))
    pieces = [Fraction(card) for card in cards]
    steps = []
    while len(pieces) > 1:
        rng.shuffle(pieces)
        left, right = pieces.pop(), pieces.pop()
        operation = rng.choice([op for op in Operation if right or op is not Operation.DIVIDE])
        pieces.append(calculate(left, operation, right, Arithmetic.FRACTIONS))
        steps.append(f"({left}) {operation} ({right}) = {pieces[-1]}")
    table = quad(cards, 13)
    assert all(correct for _, correct in answers(table.play("; ".join(steps))))
    assert table.pieces == pieces


def test_a_turn_keeps_which_of_two_equal_pieces_each_step_used():
    ended = quad([9, 1, 2, 3, 5, 6], 5).play("9+1=10; 6/2*(5/3)")[-1]
    assert write_expression(as_expression(ended.played, ended.steps)) == "6 ÷ 2 × (5 ÷ 3)"
