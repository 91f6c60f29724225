import pytest

from games.engine.thirty_eight.strategies import STRATEGIES, Strategy, simulate


@pytest.mark.parametrize(
    ("name", "hand", "played"),
    [
        ("low", (7, 3), 3),
        ("high", (3, 7), 7),
        ("middle", (9, 4), 4),
        ("extreme", (4, 9), 9),
        ("middle", (8, 3), 8),
        ("extreme", (3, 8), 3),
    ],
)
def test_a_strategy_plays_its_card_and_the_first_dealt_in_a_tie(name, hand, played):
    assert STRATEGIES[name].choose(*hand) == played


def test_a_ranking_plays_like_the_strategy_that_it_spells_out():
    ranked, high = Strategy.from_ranking(list(range(10, 0, -1))), STRATEGIES["high"]
    assert simulate(ranked, ranked, 100, seed=1) == simulate(high, high, 100, seed=1)


@pytest.mark.parametrize("ranking", [[], [1] * 10, list(range(10)), list(range(1, 12))])
def test_a_ranking_needs_each_card_once(ranking):
    with pytest.raises(ValueError, match="1 to 10 once"):
        Strategy.from_ranking(ranking)


def test_the_seed_decides_the_games():
    low = STRATEGIES["low"]
    first, again, other = (simulate(low, low, 100, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.total() == 100
