"""The pictures and parts that help a child, and when they come."""

from fractions import Fraction
from random import Random

import pytest
from django.urls import reverse

from games.engine.arithmetic import Operation, Step
from games.engine.moves import PlayProblem, TakeStep, TypeCalculation
from games.engine.notation import Notation
from games.engine.skills import SKILLS, STEPS, Problem, draw
from games.tables.coaching import Working
from games.tables.models import Move
from games.tables.templatetags.table import one_expression
from tests.cast import client_for
from tests.playing import computer, open_game, person, view_of
from tests.reading import words

from .posting import look, post_move


def working(problem):
    return Working.through(problem, lambda fact: True)


def labels(skill, text, answer):
    return [text for _x, _y, text in working(Problem(skill, 1, text, answer)).sketch.labels]


def test_a_sketch_writes_numbers_as_the_cards_do():
    assert labels("like-fractions", "6/8 − 2/8", "4/8") == ["6/8", "2/8"]
    assert set(labels("decimals", "0.7 + 0.25", "0.95")) == {"+0.2", "0.7", "+0.05", "?"}


def test_so_does_a_hint_of_one_expression():
    step = Step(Fraction(1, 4), Operation.ADD, Fraction(1, 2), Fraction(3, 4))
    assert one_expression([step], Notation(denominator=8)) == "2/8 + 4/8 = 6/8"


@pytest.mark.parametrize("key", SKILLS)
def test_every_problem_has_a_picture_or_parts_and_the_picture_fits(key):
    rng = Random(key)
    for problem in (draw(key, step, rng) for step in STEPS for _draw in range(15)):
        shown = working(problem)
        assert shown.advice
        assert shown.sketch or any(part.text for part in shown.parts) or not problem.value, problem
        for x, y, _text in shown.sketch.labels if shown.sketch else ():
            assert (0 <= x <= shown.sketch.width, 0 <= y <= shown.sketch.height) == (True, True)


def test_in_a_skill_the_first_miss_asks_for_the_parts(student):
    table = open_game("quad", [person(student)], deal=([8, 5, 2], 11), skill="within-20")
    eight, five, _two = view_of(table, 0).workspace.pieces

    page = post_move(client_for(student), table, TakeStep(eight.id, Operation.ADD, five.id, "12"))

    assert "8 + ? = 10" in words(page)
    assert "ten-frames" in page.text


@pytest.mark.parametrize(
    ("skill", "cards", "target", "typed", "first"),
    [
        ("brackets", [2, 3, 4], 20, "2 + 3 × 4 = 20", "3 × 4"),
        ("unlike-fractions", ["1/2", "1/3", "1/6"], "2/3", "1/2 + 1/3 - 1/6 = 1", "1/2 + 1/3"),
    ],
)
def test_help_with_a_typed_line_starts_with_its_first_step(
    student, skill, cards, target, typed, first
):
    deal = list(map(Fraction, cards)), Fraction(target)
    table = open_game("quad", [person(student)], deal=deal, skill=skill)
    page = post_move(client_for(student), table, TypeCalculation(typed))
    assert f"Start with {first}" in words(page)


def test_a_miss_in_a_quick_game_asks_for_the_parts(student):
    table = open_game("war", [person(student), computer()], skill="times-6-9", focus="7x8")
    page = post_move(client_for(student), table, PlayProblem(0, "54"))
    assert 'data-mode="mend"' in page.text


def test_show_me_how_works_another_sum_and_is_no_move(student):
    table = open_game("war", [person(student), computer()], skill="times-6-9", focus="7x8")
    page = client_for(student).get(reverse("tables:how", args=[table.pk]), {"card": 0})
    assert "<worked-sum" in page.text
    assert 'data-answer="56"' not in page.text
    assert not Move.objects.filter(seat__player=student.pk).exists()


def test_pictures_can_be_always_on(student):
    table = open_game("war", [person(student), computer()], skill="within-20")
    assert "its-picture" not in look(client_for(student), table).text
    student.sees_pictures = True
    student.save()
    assert look(client_for(student), table).text.count("its-picture") == 15
