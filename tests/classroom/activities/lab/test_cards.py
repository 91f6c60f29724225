"""Which cards a child played, and which strategy that resembles."""

from collections import Counter
from random import Random

import pytest

from classroom.activities.lab.habits import Habit
from games.engine.moves import Side
from games.engine.thirty_eight.strategies import STRATEGIES
from tests.classroom.activities.lab.labs import make_lab, play_game
from tests.classroom.reports.making import get
from tests.reading import words


def habit_of(strategy, rounds, rng):
    choices = Counter()
    for _ in range(rounds):
        hand = rng.sample(range(1, 11), 2)
        played = STRATEGIES[strategy].choose(*hand)
        choices[played, sum(hand) - played] += 1
    return Habit(Side.UNDER, choices)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_games_mostly_show_a_child_s_strategy(strategy):
    rng = Random(1)
    found = Counter(habit_of(strategy, 18, rng).resembles.key for _ in range(200))
    assert found[strategy] >= 170


def test_no_choices_resemble_no_strategy():
    assert Habit(Side.OVER).fit is None


def test_a_child_sees_their_own_cards_for_each_side(school_class, student, classmate):
    make_lab(school_class, 3)
    table = play_game(student, side="under", strategy="low")
    play_game(student, side="over", strategy="extreme")
    play_game(classmate, side="under", strategy="high")
    under, over = words(get(student, "lab:cards")).split("Going for Over")
    assert "You play like “Extreme”." in over
    assert "You play like “Low”." in under
    hands = [turn.cards for turn in table.seating[0].turns.all() if len(set(turn.cards)) == 2]
    assert f"You did that {len(hands)} times out of {len(hands)}." in under
    for value in range(1, 11):
        played, held = sum(min(h) == value for h in hands), sum(value in h for h in hands)
        assert f"Card {value}: played {played} out of {held}." in under


def test_the_projector_counts_strategies_without_names(school_class, teacher, student, classmate):
    make_lab(school_class, 3)
    assert "Finish a game" in get(student, "lab:cards").text
    play_game(student, classmate, side="under", strategy="low")
    said = words(get(teacher, "lab:projector", school_class))
    assert "Low 2" in said
    assert "Ada" not in said
    assert "Ada Sample – 1 Low –" in words(get(teacher, "lab:teach", school_class))
