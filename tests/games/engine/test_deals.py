"""Starting from a given deal, as a number talk does."""

import pytest

from games.engine.game import OneDealGame
from games.engine.moves import Finish, GiveAnswer, TakeCard
from games.engine.refusals import Reason
from games.engine.registry import GAMES
from tests.games.engine.rigging import talk, values


def test_which_games_can_start_from_a_deal():
    keys = [key for key, game in GAMES.items() if isinstance(game, OneDealGame)]
    assert keys == ["quad", "beat-the-dealer"]


def test_quad_is_one_turn_for_one_seat():
    table = talk("quad", [3, 6, 2, 7, 5], 13)
    assert (values(table.view().table), table.view().target) == ([3, 6, 2, 7, 5], 13)
    ended = table.play("6+7")[-1]
    assert (ended.number, ended.best, table.game.turns_each(table.state)) == (1, 5, 1)
    assert len(table.result) == 1
    assert len(table.view().recaps) == 1


def test_beat_the_dealer_is_one_round_with_no_cards_to_take():
    table = talk("beat-the-dealer", [4, 8, 9], 6)
    assert not table.view().can_take
    assert table.refusal(TakeCard()).reason is Reason.NO_MORE_CARDS
    table.play("4+9-8=5", Finish(), GiveAnswer("1"))
    assert (len(table.result), table.game.turns_each(table.state)) == (1, 1)
    assert table.view().review.was_best


@pytest.mark.parametrize(
    ("cards", "target", "options", "target_cards"),
    [
        ([14, 14, 2], 2, {}, 1),
        ([5, 5, 5, 5, 5], 5, {}, 1),
        ([1, 2, 3, 4], 14, {}, 1),
        ([1, 2, 3, 4], 24, {}, 2),
        ([1, 2, 3, 4], 8, {"two_card_target": True}, 2),
        ([12, 2, 3, 4], 8, {"face_cards": False}, 1),
    ],
)
def test_jokers_and_a_second_target_card_are_used_where_needed(
    cards, target, options, target_cards
):
    view = talk("quad", cards, target, **options).view()
    assert (values(view.table), view.target, len(view.target_cards)) == (
        cards,
        target,
        target_cards,
    )
    assert len({card.code for card in view.table + view.target_cards}) == len(cards) + target_cards


@pytest.mark.parametrize(
    ("key", "cards", "target", "options", "message"),
    [
        ("quad", [], 8, {}, "at least one card"),
        ("quad", [0, 2], 8, {}, "worth 0"),
        ("quad", [14, 2], 8, {"joker_value": 1}, "worth 14"),
        ("quad", [5] * 7, 8, {}, "that many cards"),
        ("quad", [1, 2], 29, {}, "target of 29"),
        ("quad", [1, 2], 0, {}, "target of 0"),
        ("beat-the-dealer", [1], 8, {}, "from 2 to 5 cards"),
        ("beat-the-dealer", [1, 2, 3, 4, 5, 6], 8, {}, "from 2 to 5 cards"),
        ("beat-the-dealer", [12, 2], 8, {"face_cards": False}, "worth 12"),
    ],
)
def test_an_impossible_deal_says_why(key, cards, target, options, message):
    with pytest.raises(ValueError, match=message):
        talk(key, cards, target, **options)
