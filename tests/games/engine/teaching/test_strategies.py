from random import Random

import pytest

from games.engine.expressions import value_of
from games.engine.skills import FACTS, SKILLS, STEPS, Problem, draw, fact_problem
from games.engine.skills.problem import number_in, with_answer
from games.engine.teaching import Idea, Subject, like, plan_lesson, strategy_for
from games.engine.typed import read_calculation


def knows_all(fact):
    return True


def knows_none(fact):
    return False


def problems_of(skill, count=15):
    rng = Random(skill)
    facts = [fact_problem(fact, rng) for fact, (key, _step) in FACTS.items() if key == skill]
    return facts or [draw(skill, step, rng) for step in STEPS for _draw in range(count)]


def worth(text):
    """Fractions are bracketed, since the reader takes 3/4 for a division."""
    terms = [f"({number_in(term)})" if term[-1] in "0123456789%" else term for term in _terms(text)]
    return value_of(read_calculation(" ".join(terms)).claims[0].expression)


def _terms(text):
    return text.replace("(", "").replace(")", "").strip().split(" ")


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("knows", [knows_all, knows_none])
def test_every_part_is_true_and_the_last_is_the_answer(skill, knows):
    for problem in problems_of(skill):
        for put in {problem, problem.with_blank(forwards_too=False)}:
            parts = strategy_for(put, knows).parts
            assert number_in(parts[-1].answer) == put.value, put
            for part in parts:
                if "=" in part.text:
                    left, right = with_answer(part.text, part.answer).split("=")
                    assert worth(left) == worth(right), (put, part)


@pytest.mark.parametrize(
    ("text", "idea"),
    [
        ("7 + 1", Idea.COUNT_ON),
        ("6 + 6", Idea.DOUBLE),
        ("6 + 7", Idea.NEAR_DOUBLE),
        ("9 + 5", Idea.MAKE_TEN),
        ("15 − 7", Idea.THINK_ADDITION),
        ("6 × 2", Idea.TWO_GROUPS),
        ("7 × 0", Idea.NO_GROUPS),
        ("6 × 7", Idea.GROUP_MORE),
        ("9 × 7", Idea.GROUP_LESS),
        ("56 ÷ 8", Idea.THINK_MULTIPLICATION),
    ],
)
def test_the_strategy_fits_the_fact(text, idea):
    problem = Problem("within-20", 1, text, str(worth(text)))
    assert strategy_for(problem, knows_all).idea is idea


def test_it_rests_only_on_facts_that_the_child_knows():
    problem = Problem("within-20", 1, "6 + 7", "13")
    no_doubles = strategy_for(problem, lambda fact: fact.low != fact.high)
    assert no_doubles.idea is Idea.MAKE_TEN
    assert strategy_for(Problem("division", 1, "56 ÷ 8", "7"), knows_none).idea is Idea.SPLIT


@pytest.mark.parametrize("skill", SKILLS)
def test_a_like_sum_does_not_give_the_answer_away(skill):
    for problem in problems_of(skill, count=2)[::3]:
        other = like(problem, knows_all, Random(1))
        assert (other.skill, other.value == problem.value) == (skill, False)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_lesson_keeps_to_one_strategy(skill):
    model = problems_of(skill)[-1]
    idea = strategy_for(model, knows_all).idea
    lesson = plan_lesson(Subject(skill, idea), [model], knows_all, Random(1))
    shown = [lesson.watch, *lesson.together, lesson.alone]
    assert {strategy_for(problem, knows_all).idea for problem in shown} == {idea}


def test_a_lesson_on_a_real_fact_shows_none_with_0_or_1():
    model = Problem("division", 1, "12 ÷ 6", "2")
    for seed in range(20):
        lesson = plan_lesson(Subject("division"), [model], knows_none, Random(seed))
        assert all(one.fact.low > 1 for one in (lesson.watch, *lesson.together, lesson.alone))
