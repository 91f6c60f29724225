"""Printed answers are read from the pages, and checked without the engine's arithmetic."""

import ast
import operator
import re
from collections import Counter
from fractions import Fraction
from html import unescape

import pytest
from django.urls import reverse

from games.engine.registry import GAMES
from games.engine.thirty_eight.strategies import STRATEGIES, simulate
from tests.cast import client_for

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
SHEET = {"game": "quad", "arithmetic": "add-subtract", "difficulty": "easy", "sheet": 7}


@pytest.fixture
def get(teacher, school_class):
    client = client_for(teacher)

    def get(name, *args, **query):
        return client.get(reverse(f"lessons:{name}", args=[school_class.pk, *args]), query)

    return get


def work_out(text):
    """Every number on the way, with the result last. A printed fraction is one number."""

    def values(node):
        if isinstance(node, ast.Constant):
            return [Fraction(node.value)]
        left, right = values(node.left), values(node.right)
        return [*left, *right, OPERATORS[type(node.op)](left[-1], right[-1])]

    plain = re.sub(r"\d+/\d+", r"(\g<0>)", text).translate(str.maketrans("−×÷", "-*/"))
    return values(ast.parse(plain, mode="eval").body)


def checked(equation):
    """The numbers that a true equation starts from, and its result."""
    left, right = equation.split(" = ")
    assert work_out(left)[-1] == Fraction(right), equation
    return Counter(map(Fraction, re.findall(r"[\d/]+", left))), Fraction(right)


def marked(name, html):
    return re.findall(rf'class="{name}">([^<]*)<', html)


def sheets_of(response):
    return response.text.split('id="worksheet"')[1].split('id="key"')


@pytest.mark.parametrize(
    ("game", "arithmetic", "difficulty"),
    [
        ("quad", "add-subtract", "easy"),
        ("quad", "add-subtract", "hard"),
        ("quad", "whole", "medium"),
        ("beat-the-dealer", "add-subtract", "medium"),
        ("beat-the-dealer", "whole", "easy"),
        ("beat-the-dealer", "whole", "hard"),
        ("beat-the-dealer", "fractions", "hard"),
    ],
)
def test_every_answer_in_the_key_is_right(get, game, arithmetic, difficulty):
    chosen = {"game": game, "arithmetic": arithmetic, "difficulty": difficulty}
    worksheet, key = sheets_of(get("worksheet", **SHEET | chosen))
    problems, rows = worksheet.split("<li>")[1:], key.split("<tbody>")[1].split("<tr>")[1:]
    assert len(set(problems)) == len(rows) == 8
    assert " = " not in worksheet

    for problem, row in zip(problems, rows, strict=True):
        printed, (target,) = marked("outline-card", problem), re.findall(r"<b>(\d+)", problem)
        cards = Counter(map(Fraction, printed))
        assert re.findall(r"<td>([\d, ]+)</td>", row) == [", ".join(printed), target]
        (equation,) = marked("sum", row)
        assert checked(equation) == (cards, int(target))
        assert bool(re.search("[×÷]", equation)) == (arithmetic != "add-subtract")
        on_the_way = work_out(equation.split(" = ")[0])
        assert any(number.denominator > 1 for number in on_the_way) == (arithmetic == "fractions")
        for step in marked("step", row):
            used, result = checked(step)
            assert used <= cards
            cards = cards - used + Counter([result])
        assert cards == {int(target): 1}


def test_a_reprint_is_the_same_sheet(get):
    first, again, other = (sheets_of(get("worksheet", **SHEET | {"sheet": n})) for n in (7, 7, 8))
    assert first == again
    assert marked("outline-card", first[0]) != marked("outline-card", other[0])


@pytest.mark.parametrize("wrong", [{"game": "thirty-eight"}, {"sheet": 0}, {"difficulty": ""}])
def test_a_bad_choice_gets_the_form_back(get, wrong):
    response = get("worksheet", **SHEET | wrong)
    assert (response.status_code, response.context["form"].errors.keys()) == (400, wrong.keys())


@pytest.mark.parametrize("game", GAMES)
def test_every_example_in_the_rules_and_guides_is_right(get, game):
    pages = get("rules", game).text + get("guide", game).text
    assert len([checked(equation) for equation in marked("sum", pages)]) >= 2


def test_the_guide_to_38_agrees_with_simulated_games(get):
    guide = get("guide", "thirty-eight").text
    figures = [unescape(cell).strip("<> %") for cell in re.findall(r"<td>(.*?)</td>", guide)]
    simulated = []
    for pair in [("random", "random"), ("middle", "middle"), ("high", "low")]:
        games = simulate(*map(STRATEGIES.get, pair), games=2000, seed=1)
        totals = list(games.elements())
        simulated += [
            sum(totals) / 2000,
            sum(total < 38 for total in totals) / 20,
            sum(total > 38 for total in totals) / 20,
        ]
    assert list(map(int, figures)) == pytest.approx(simulated, abs=2.5)
    assert "holds for Under only" in guide
    assert "whoever wins the cut has an edge" in guide


def test_children_s_pages_leave_the_strategy_of_38_to_be_discovered(get):
    pages = get("rules", "thirty-eight").text + get("score-sheet").text
    assert not re.search(r"the middle|nearly every|an edge", pages)


def test_a_game_that_does_not_exist_has_no_lessons(get):
    assert get("guide", "snap").status_code == get("rules", "snap").status_code == 404
