"""Tapping steps, undoing them, and what a miss brings."""

import pytest

from games.engine.arithmetic import Arithmetic, Operation
from games.engine.events import Undone
from games.engine.moves import AskHint, Deal, Pass, TakeCard, TakeStep, Undo
from games.engine.refusals import Reason
from tests.games.engine.rigging import beat_the_dealer, quad, talk


@pytest.fixture
def table():
    return quad([3, 6, 2, 7, 8], [5, 10, 4, 9, 12])


def test_a_result_acts_as_a_card_where_its_left_piece_lay(table):
    [answered] = table.tap(6, "+", 7, 13)
    assert (answered.question, answered.left, answered.right) == ("6 + 7", 6, 7)
    assert (answered.correct, answered.attempt, answered.turn) == (True, 1, 1)
    assert table.pieces == [3, 13, 2]
    table.tap(3, "-", 13, -10)
    result, two = table.view().workspace.pieces
    assert (result.value, result.card, result.card_count) == (-10, None, 3)
    assert (two.card.value, two.card_count) == (2, 1)


def test_misses_bring_a_picture_and_then_the_answer(table):
    seen = []
    for _ in range(4):
        table.tap(7, "-", 3, 10)
        feedback = table.view().workspace.feedback
        seen.append((feedback.attempt, feedback.needs_picture, feedback.expected))
    assert seen == [(1, False, None), (2, True, None), (3, True, 4), (4, True, 4)]
    assert (feedback.left_id, feedback.operation, feedback.right_id) == ("7C", "-", "3C")
    assert (feedback.given, feedback.slip) == (10, "added_instead")
    assert table.pieces == [3, 6, 2, 7]

    table.tap(7, "-", 3, 4)
    feedback = table.view().workspace.feedback
    assert (feedback.correct, feedback.needs_picture, feedback.expected) == (True, False, None)


def test_nothing_makes_a_missed_question_a_first_try_again(table):
    table.tap(6, "+", 7, 12)
    table.tap(3, "+", 2, 5)
    table.play(Undo())
    assert table.tap(7, "+", 6, 14)[0].attempt == 2
    assert table.play("6+7=13")[0].attempt == 3
    table.play(Undo())
    assert table.tap(6, "+", 7, 13)[0].attempt == 3


def test_a_subtraction_turned_round_is_another_question(table):
    table.tap(6, "-", 7, 1)
    assert table.tap(7, "-", 6, 1)[0].attempt == 1


def test_misses_are_forgotten_when_the_turn_ends(table):
    table.tap(6, "+", 7, 12)
    table.play(Pass())
    table.play(Deal(), Pass(), seat=1)
    table.play(Deal())
    [answered] = table.tap(6, "+", 7, 13)
    assert (answered.attempt, answered.number, answered.turn) == (1, 2, 2)


def test_undo_takes_back_the_last_right_answer_whole(table):
    table.tap(6, "+", 7, 12)
    table.tap(6, "+", 7, 13)
    table.play("13 - 3 - 2 = 8")
    assert table.play(Undo()) == [Undone(3)]
    assert table.pieces == [3, 13, 2]
    assert table.play(Undo()) == [Undone(2)]
    assert table.refusal(Undo()).reason is Reason.NOTHING_TO_UNDO


@pytest.mark.parametrize(
    ("arithmetic", "left", "operation", "right", "answer", "reason"),
    [
        ("add-subtract", "7C", "*", "2C", "14", Reason.OPERATION_NOT_IN_PLAY),
        ("whole", "7C", "/", "2C", "3.5", Reason.UNEVEN_DIVISION),
        ("fractions", "7C", "/", "r1", "0", Reason.DIVISION_BY_ZERO),
        ("whole", "7C", "+", "7C", "14", Reason.CARD_USED_TWICE),
        ("whole", "7C", "+", "3C", "10", Reason.NO_SUCH_CARD),
        ("whole", "7C", "+", "2C", "lots", Reason.NOT_A_NUMBER),
        ("whole", "7C", "+", "2C", "", Reason.NOTHING_TYPED),
    ],
)
def test_a_step_that_breaks_a_rule_is_refused(arithmetic, left, operation, right, answer, reason):
    table = quad([3, 3, 2, 7, 8], arithmetic=Arithmetic(arithmetic))
    table.tap(3, "-", 3, 0)
    assert table.refusal(TakeStep(left, Operation(operation), right, answer)).reason is reason


def test_one_expression_allows_no_steps_tapped_or_typed():
    table = quad([3, 6, 2, 7, 8], one_expression=True)
    for move in (TakeStep("6C", Operation.ADD, "2C", "8"), "6+7=13; 13-3=10", "6+7=13-3=10"):
        assert table.refusal(move).reason is Reason.ONE_EXPRESSION_ONLY
    table.play("6+7=13")
    assert table.refusal("13-3-2").reason is Reason.ONE_EXPRESSION_ONLY
    assert table.refusal("12-3-2").reason is Reason.CARD_NOT_THERE
    assert table.play("6+7-3-2")[-1].achieved == 4


def test_one_expression_must_hold_the_whole_hand_in_beat_the_dealer():
    table = talk("beat-the-dealer", [4, 8, 9], 6, one_expression=True)
    assert table.refusal("8-4=5").reason is Reason.CARDS_LEFT_OVER
    table.play("9-(8-4)=5")
    assert table.view().can_finish


def test_taking_a_card_puts_the_cards_of_one_expression_back_in_sight():
    table = beat_the_dealer(6, [4, 8, 9], [5, 2], one_expression=True)
    table.play("8-4=4")
    assert table.play(TakeCard()) == [Undone(1)]
    assert table.pieces == [4, 8, 9]


def test_work_strays_from_a_hint_only_if_it_began_another_way(table):
    table.play(AskHint(), AskHint())
    [first] = table.view().workspace.hint.steps
    table.tap(first.left, first.operation, first.right, first.result)
    assert not table.view().workspace.strays_from_hint

    table.play(Undo(), "2-7=-5")
    assert table.view().workspace.strays_from_hint
