from fractions import Fraction

import pytest

from games.engine.game import Outcome
from games.engine.moves import Deal, Finish, Pass, SetJokers, TakeCard
from games.engine.refusals import Reason
from tests.games.engine.rigging import JOKER, quad, start, values


def test_the_known_game():
    table = quad([3, 6, 2, 7, 8], [5, 10, 4, JOKER, 12], joker_value=2)
    ended = table.play("6 + 2")[-1]
    assert (ended.cards, ended.played, ended.target) == ((3, 6, 2, 7), (6, 2), 8)
    assert (ended.achieved, ended.best, ended.mark) == (2, 4, Fraction(1, 2))
    view = table.view()
    assert (view.win_piles, values(view.table)) == ((3, 0), [3, 7])
    assert view.recaps[0].review.best.cards == (2, 3, 6, 7)

    table.play(Deal(), "10 − 4 = 6; 6 + 7 = 13; 13 − 3 = 10; 10 + 2 = 12", Finish(), seat=1)
    view = table.view(1)
    assert (view.win_piles, values(view.table)) == ((3, 6), [5])
    assert view.recaps[-1].review.was_best


def test_the_dealer_is_drawn_by_lot_sets_the_jokers_and_plays_last():
    tables = [start("quad", 3, seed=str(seed)) for seed in range(20)]
    assert {table.view().dealer for table in tables} == {0, 1, 2}
    for table in tables:
        dealer = table.view().dealer
        assert table.waiting_on == {dealer}
        table.play(SetJokers(14), seat=dealer)
        assert (table.view().joker_value, table.waiting_on) == (14, {(dealer + 1) % 3})


@pytest.mark.parametrize("value", [0, 15])
def test_jokers_are_worth_1_to_14(value):
    table = start("quad")
    refusal = table.refusal(SetJokers(value), seat=table.view().dealer)
    assert refusal.reason is Reason.JOKER_VALUE_OUT_OF_RANGE
    assert refusal.params == {"lowest": 1, "highest": 14}


def test_a_joker_as_the_target_has_the_jokers_value():
    assert quad([3, 6, 2, 7, JOKER], joker_value=14).view().target == 14


def test_one_card_equal_to_the_target_is_a_solution():
    table = quad([3, 8, 2, 7, 8])
    assert table.play(Finish())[0].played == (8,)
    assert table.view().win_piles == (2, 0)


def test_finish_claims_the_fullest_piece_and_leaves_other_work_on_the_table():
    table = quad([3, 6, 2, 7, 9], [8, 10, 4, 1, 8])
    table.play(Pass())
    table.play(Deal(), "10-4=6", "3+1=4", "6+2=8", seat=1)
    [ended] = table.play(Finish(), seat=1)
    assert (ended.played, [step.result for step in ended.steps]) == ((2, 10, 4), [6, 8])
    assert values(table.view().table) == [3, 6, 7, 9, 8, 1]


def test_finish_needs_the_target():
    table = quad([3, 6, 2, 7, 8])
    assert table.tap(6, "+", 3, 9)[0].correct
    refusal = table.refusal(Finish())
    assert (refusal.reason, refusal.params) == (Reason.TARGET_NOT_MADE, {"target": 8})


@pytest.mark.parametrize(("turn", "mark"), [([3, 6, 2, 7, 8], 0), ([2, 4, 6, 8, 7], 1)])
def test_a_pass_wins_nothing_and_leaves_the_target_as_a_card(turn, mark):
    table = quad(turn)
    assert table.play(Pass())[0].mark == mark
    view = table.view()
    [recap] = view.recaps
    assert (values(view.table), view.win_piles, view.target) == (turn, (0, 0), None)
    assert (recap.passed, recap.cards_won, recap.review.best is None) == (True, 0, bool(mark))


def test_both_cards_of_a_target_are_won_or_both_stay():
    table = quad([3, 6, 2, 7, 8, 5], [1, 1, 1, 1, 9, 10], two_card_target=True)
    table.play("6+7")
    assert table.view().win_piles == (4, 0)
    table.play(Deal(), Pass(), seat=1)
    assert values(table.view().table) == [3, 2, 1, 1, 1, 1, 9, 10]


@pytest.mark.parametrize(
    ("seats", "options", "turns"),
    [
        (2, {}, 5),
        (3, {}, 3),
        (4, {}, 2),
        (5, {}, 2),
        (2, {"face_cards": False}, 4),
        (3, {"two_card_target": True}, 3),
        (5, {"face_cards": False, "two_card_target": True}, 1),
    ],
)
def test_the_game_ends_when_the_deck_cannot_deal_a_whole_lap(seats, options, turns):
    table = start("quad", seats, joker_value=1, **options)
    for _ in range(turns * seats):
        table.play(Deal(), Pass(), seat=min(table.waiting_on))
    assert [result.outcome for result in table.result] == [Outcome.WON] * seats


def test_no_face_cards_keeps_the_jokers():
    deck = start("quad", face_cards=False).state.deck
    assert len(deck) == 42
    assert {code[0] for code in deck} == set("A234567891X")


def test_moves_come_in_order():
    table = quad([3, 6, 2, 7, 8])
    assert table.refusal(Pass(), seat=1).reason is Reason.NOT_YOUR_TURN
    for move in (Deal(), SetJokers(3), TakeCard()):
        assert table.refusal(move).reason is Reason.NOT_NOW
    table.play(Pass())
    assert table.refusal(Pass(), seat=1).reason is Reason.NOT_NOW


def test_others_watch_the_steps_being_built():
    table = quad([3, 6, 2, 7, 8])
    table.tap(6, "+", 7, 13)
    for seat in (1, None):
        watched = table.view(seat).workspace
        assert [piece.value for piece in watched.pieces] == [3, 13, 2]
        assert (len(watched.steps), watched.feedback, watched.can_hint) == (1, None, False)


def test_recaps_run_from_ones_own_last_turn_and_review_only_that():
    table = quad([3, 6, 2, 7, 8], seats=3)
    table.play("6+2")
    for seat in (1, 2):
        table.play(Deal(), Pass(), seat=seat)

    def recaps(seat):
        return [(recap.seat, recap.review is not None) for recap in table.view(seat).recaps]

    assert recaps(0) == [(0, True), (1, False), (2, False)]
    assert recaps(2) == [(2, True)]
    assert recaps(None) == [(0, False), (1, False), (2, False)]
