"""What the coach tells a child about hints, ties and losing."""

import re

import pytest

from games.engine.moves import AskHint, Pass, TypeCalculation
from games.tables.models import Answer
from tests.browser.scenes import SCENES
from tests.cast import client_for
from tests.playing import computer, move, open_game, person, play_until, view_of
from tests.reading import words

from .posting import look, post_move

GAMES = ["quad", "beat-the-dealer"]


@pytest.fixture
def child(student):
    return client_for(student)


@pytest.mark.parametrize(
    ("cards", "costs"),
    [([3, 6, 2, 7], ["free", "half points", "no points"]), ([6, 2], ["free", "no points"])],
)
@pytest.mark.parametrize("game", GAMES)
def test_a_hint_says_what_it_costs_beforehand(game, cards, costs, child, student):
    table = open_game(game, [person(student)], deal=(cards, 8))

    for cost in costs:
        assert f"Hint {cost}" in words(look(child, table))
        move(table, 0, AskHint())

    assert 'id="hint"' not in look(child, table).text


@pytest.mark.parametrize(("hints", "cost"), [(1, []), (2, ["half"]), (3, ["no"])])
@pytest.mark.parametrize("game", GAMES)
def test_a_hinted_turn_is_not_called_the_best_possible(game, hints, cost, child, student):
    table = open_game(game, [person(student)], deal=([3, 6, 2, 7], 8))
    for played in [*[AskHint()] * hints, TypeCalculation("6+7-3-2=8")]:
        move(table, 0, played)
    play_until(table, lambda table: False)

    said = words(look(child, table))

    assert "best possible" not in said
    assert "You got there with a hint!" in said
    assert re.findall(r"this turn gets (\w+) points", said) == cost


@pytest.mark.parametrize("arithmetic", ["add-subtract", "whole", "fractions"])
@pytest.mark.parametrize("game", GAMES)
def test_the_last_hint_in_one_expression_can_be_typed_as_it_is(game, arithmetic, child, student):
    options = {"arithmetic": arithmetic, "one_expression": True}
    for deal in [([3, 6, 2, 7], 8), ([2, 3, 4, 6], 11), ([2, 2, 4, 4], 4), ([1, 5, 5, 9], 10)]:
        table = open_game(game, [person(student)], deal=deal, **options)
        while view_of(table, 0).workspace.can_hint:
            move(table, 0, AskHint())
        hint = view_of(table, 0).workspace.hint
        told = re.search(r'id="hinted">(.*?)<', look(child, table).text)[1]

        assert post_move(child, table, TypeCalculation(told)).status_code == 200
        assert Answer.objects.get(seat__table=table).correct
        assert len(re.findall(r"\d+", told)) == hint.card_count + 1


def test_an_old_hints_long_solution_is_told_a_few_steps_at_a_time(child, student, classmate):
    table = SCENES["quad_crowded"](student, classmate)
    for _ in range(3):
        move(table, 0, AskHint(version=1))

    def told():
        hint = re.search(r'class="aside hint">(.*?)</p>', look(child, table).text, re.DOTALL)[1]
        return re.findall(r'"nowrap">(.*?),?<', hint)

    before = told()
    move(table, 0, TypeCalculation(before[0]))

    assert (len(before), before[-1]) == (5, "…")
    assert told()[:3] == before[1:4]


def test_a_tie_with_the_dealer_is_explained_and_nothing_else_is(student, classmate):
    children, seen = [student, classmate], set()
    for seed in range(12):
        seats = [person(child) for child in children]
        table = open_game("beat-the-dealer", seats, seed=str(seed), rounds=1 + seed % 2)
        view = view_of(play_until(table, lambda table: view_of(table, 0).reveal), 0)
        tied = view.reveal[0].distance == view.reveal[1].distance
        dealer, other = children[view.dealer], children[1 - view.dealer]
        explained = f"{dealer.user.display_name} is the dealer, and the dealer wins a tie."

        assert (explained in words(look(client_for(other), table))) is tied
        assert ("so you win it" in words(look(client_for(dealer), table))) is tied
        seen.add((tied, table.is_over))

    assert len(seen) == 4


def test_a_loss_is_not_put_down_to_luck(child, student):
    table = open_game("quad", [person(student), computer()])
    while not play_until(table, lambda table: view_of(table, 0).phase == "build").is_over:
        move(table, 0, Pass())

    said = words(look(child, table))

    assert "Win or lose, your score is for your own math." in said
    assert "luck" not in said
