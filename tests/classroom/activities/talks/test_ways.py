"""A talk shows what children really did."""

import re

import pytest
from django.urls import reverse

from classroom.activities.talks.deals import Deal
from classroom.activities.talks.ways import Findings, best_way
from games.engine.arithmetic import Arithmetic
from games.engine.difficulty import Difficulty, puzzles
from games.engine.moves import Finish, Pass, TypeCalculation, Undo
from games.tables.models import Turn
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.talks.talking import advance, answer, projector, send, talk_table

FIFTEEN = {"arithmetic": "whole", "cards": "2 3 4 6", "target": 15}


def ways(school_class):
    found = Findings(school_class.talks.get()).ways()
    return [(group.way.equation, len(group.seats)) for group in found]


@pytest.mark.parametrize("typed", ["6/2+3*4", "6/2+4*3", "3*4=12; 6/2=3; 3+12=15"])
def test_a_result_is_not_taken_for_an_equal_card(desk, school_class, children, typed):
    send(desk, school_class, **FIFTEEN)
    answer(children[0], typed)
    answer(children[1], "3*4+6/2")
    [(equation, finders)] = ways(school_class)
    assert finders == 2
    assert "6 ÷ 2 ×" not in equation


def test_a_turn_stored_without_its_pieces_still_shows(desk, school_class, children):
    send(desk, school_class, **FIFTEEN)
    answer(children[0], "6/2+3*4")
    assert ways(school_class) == [("6 ÷ 2 + 3 × 4 = 15", 1)]
    fields = "left", "operation", "right", "result"
    Turn.objects.update(steps=[{f: step[f] for f in fields} for step in Turn.objects.get().steps])
    assert ways(school_class) == [("3 + 6 ÷ 2 × 4 = 15", 1)]


def test_a_way_counts_without_a_last_tap(desk, school_class, children):
    send(desk, school_class, cards="9 5 3 1", target=8)
    for child, typed in zip(children, ["9-5+3+1=8", "5+3=8", "9-5=4"], strict=True):
        playing.move(talk_table(child), 0, TypeCalculation(typed))
    assert "2 of 3 answered" in projector(desk, school_class)
    advance(desk, school_class, 2)
    assert ways(school_class) == [("5 + 3 = 8", 1), ("9 − 5 + 3 + 1 = 8", 1)]
    page = desk.get(reverse("talks:lead", args=[school_class.pk])).text
    assert "Did not finish</strong><span>Child 02<" in page


@pytest.mark.parametrize("then", [[TypeCalculation("8+3=11")], [Undo()], [Undo(), Pass()]])
def test_the_best_so_far_is_kept(desk, school_class, children, then):
    send(desk, school_class)
    for move in (TypeCalculation("6+2=8"), *then):
        playing.move(talk_table(children[0]), 0, move)
    assert "1 of 3 answered" in projector(desk, school_class)
    assert ways(school_class) == [("6 + 2 = 8", 1)]


def test_a_decimal_target_may_be_over_ten(desk, school_class, children):
    send(desk, school_class, arithmetic="decimals", cards="10.5 2.25", target="12.75")
    assert school_class.talks.get().deal.printed_target == "12.75"


def test_a_hand_counts_without_a_last_tap(desk, school_class, children):
    send(desk, school_class, game="beat-the-dealer", cards="9 3 7", target=5)
    playing.move(talk_table(children[0]), 0, TypeCalculation("3+7-9=1"))
    assert ways(school_class) == [("3 + 7 − 9 = 1", 1)]


def test_a_child_and_the_projector_count_the_same_cards(desk, school_class, student):
    child = client_for(student)
    send(desk, school_class, cards="9 5 3 1", target=8)
    table = talk_table(student)
    playing.move(table, 0, TypeCalculation("9-5+3+1=8"))
    pages = [child.get(table.get_absolute_url()).text]
    playing.move(table, 0, Finish())
    advance(desk, school_class, 2)
    pages += [child.get(table.get_absolute_url()).text, projector(desk, school_class)]
    assert [set(re.findall(r"(\d+) cards", page)) for page in pages] == [{"4"}] * 3


def test_an_equation_never_breaks_inside_brackets(desk, school_class, children):
    send(desk, school_class, **{**FIFTEEN, "target": 12})
    answer(children[0], "3*(4+2)-6")
    advance(desk, school_class, 2)
    assert "3 × (4~+~2) − 6 = 12".replace("~", "\N{NO-BREAK SPACE}") in projector(
        desk, school_class
    )


@pytest.mark.parametrize(
    ("arithmetic", "difficulty", "keeps_to_it"),
    [
        ("add-subtract", "easy", lambda result: 0 <= result <= 10),
        ("add-subtract", "medium", lambda result: 0 <= result <= 20),
        ("fractions", "easy", lambda result: result.denominator <= 2),
    ],
)
def test_a_key_is_no_harder_than_its_sheet(arithmetic, difficulty, keeps_to_it):
    dealt = puzzles("quad", Arithmetic(arithmetic), Difficulty(difficulty), "1")
    for _ in range(40 if arithmetic == "add-subtract" else 4):
        puzzle = next(dealt)
        way = best_way(Deal("quad", Arithmetic(arithmetic), puzzle.cards, puzzle.target))
        assert (way.result, len(way.steps)) == (puzzle.target, 3)
        assert all(keeps_to_it(step.result) for step in way.steps), way.equation
