"""Drawing a skill's problems, for the quick games."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import gcd
from random import Random

from ..arithmetic import Operation
from .dealer import Dealer
from .facts import Fact
from .practice import Practice
from .problem import Problem, number_in
from .table import FACTS, SKILLS

_TRIES_FOR_A_NEW_ONE = 8

# Given the step, a problem's text and answer.
_Draw = Callable[[int, Random], tuple[str, object]]


def problems(practice: Practice, rng: Random) -> Iterator[Problem]:
    """Without end. Facts take turns, and another problem seldom comes twice."""
    skill = SKILLS[practice.skill]
    if skill.facts:
        facts = [_as_taught(fact, skill.key) for fact in practice.facts]
        facts = facts or list(skill.facts[practice.step - 1])
        while True:
            yield from (fact_problem(fact, rng) for fact in rng.sample(facts, len(facts)))
    seen: set[Problem] = set()
    while True:
        drawn = (draw(skill.key, practice.step, rng) for _try in range(_TRIES_FOR_A_NEW_ONE))
        problem = next((problem for problem in drawn if problem not in seen), None)
        problem = problem or draw(skill.key, practice.step, rng)
        seen.add(problem)
        yield problem


def hand_of(practice: Practice, count: int, rng: Random) -> tuple[Problem, ...]:
    return tuple(islice(problems(practice, rng), count))


def draw(key: str, step: int, rng: Random) -> Problem:
    skill = SKILLS[key]
    if skill.facts:
        return fact_problem(rng.choice(skill.facts[step - 1]), rng)
    if key in _DRAWS:
        text, answer = _DRAWS[key](step, rng)
        return Problem(key, step, text, str(answer), skill.form)
    deck = rng.choice(skill.decks[step - 1])
    cards, [(left, operation, right, result)] = next(Dealer(skill, deck, rng).plays(2))
    write = skill.notation(cards).write
    return Problem(key, step, f"{write(left)} {operation.symbol} {write(right)}", write(result))


def fact_problem(fact: Fact, rng: Random | None = None) -> Problem:
    """Either way round, or without `rng` as the fact is named.

    An 11 or 12 that a teacher asks for goes with the hardest of its kind.
    """
    as_named = (fact.low, fact.high) if fact.is_forwards else (fact.high, fact.low)
    one, other = rng.sample((fact.low, fact.high), 2) if rng else as_named
    if fact.is_forwards:
        text, answer = f"{one} {fact.operation.symbol} {other}", fact.result
    else:
        known, answer = (
            (other, one) if fact.operation is Operation.DIVIDE and not one else (one, other)
        )
        text = f"{fact.result} {fact.operation.symbol} {known}"
    key, step = FACTS.get(fact) or FACTS[Fact(7, fact.operation, 8)]
    problem = Problem(key, step, text, str(answer))
    return problem.with_blank(forwards_too=False) if key == "partners-10" else problem


def _as_taught(fact: Fact, key: str) -> Fact:
    """In division, a focus on 7 × 8 means 56 ÷ 7."""
    divides = key == "division" and fact.operation is Operation.MULTIPLY and fact.high
    return Fact(fact.low, Operation.DIVIDE, fact.high) if divides else fact


def _count(step: int, rng: Random) -> tuple[str, object]:
    count = rng.randint(*[(1, 5), (4, 10), (8, 20)][step - 1])
    return str(count), count


def _more(step: int, rng: Random) -> tuple[str, object]:
    high = rng.randint(*[(2, 5), (5, 10), (6, 10)][step - 1])
    low = high - rng.randint(1, min(high - 1, 2 if step == 3 else 5))
    return _either_way(str(low), str(high), rng)


def _fraction(denominators: Sequence[int], rng: Random, wholes: int = 1) -> tuple[int, int]:
    bottom = rng.choice(denominators)
    return rng.choice([top for top in range(wholes * bottom) if top % bottom]), bottom


def _on_a_line(step: int, rng: Random) -> tuple[str, object]:
    denominators, wholes = [((2, 3, 4, 5), 1), ((4, 5, 6, 8), 1), ((2, 3, 4, 6), 3)][step - 1]
    point = "{}/{}".format(*_fraction(denominators, rng, wholes))
    return point, point


def _equal_fractions(step: int, rng: Random) -> tuple[str, object]:
    top, bottom = _fraction((2, 3, 4, 5, 6, 8, 10)[: 3 + 2 * step], rng)
    times = rng.randint(2, 3 * step)
    if step < 3 or gcd(top, bottom) > 1:
        return f"{top}/{bottom} = ?/{bottom * times}", top * times
    return f"{top * times}/{bottom * times} = ?/{bottom}", top


def _greater_fraction(step: int, rng: Random) -> tuple[str, object]:
    """First with a top or bottom in common, then with one bottom a multiple, then neither."""
    while True:
        (a, b), (c, d) = (_fraction((2, 3, 4, 5, 6, 8, 10, 12), rng) for _card in range(2))
        kind = 1 if a == c or b == d else 2 if max(b, d) % min(b, d) == 0 else 3
        if kind == step and a * d != c * b and b * d // gcd(b, d) <= 24:
            return _either_way(f"{a}/{b}", f"{c}/{d}", rng)


def _either_way(one: str, other: str, rng: Random) -> tuple[str, object]:
    return " ".join(rng.sample((one, other), 2)), max(one, other, key=number_in)


def _brackets(step: int, rng: Random) -> tuple[str, object]:
    a, b, c = (rng.randint(2, 3 + 3 * min(step, 2)) for _card in range(3))
    forms = [(f"( {a} + {b} ) × {c}", (a + b) * c), (f"{c} × ( {a} + {b} )", (a + b) * c)]
    if step > 1:
        forms += [(f"{c} × ( {a + b} − {b} )", a * c), (f"{a} + {b} × {c}", a + b * c)]
    if step > 2:
        forms += [(f"( {a * c + b} − {b} ) ÷ {c}", a), (f"{a + b * c} − {b} × {c}", a)]
    return rng.choice(forms[-4:])


def _percent(step: int, rng: Random) -> tuple[str, object]:
    percent = rng.choice([(10, 50), (20, 25, 30, 40, 75), (5, 15, 35, 60, 70, 80, 90)][step - 1])
    unit = Fraction(percent, 100).denominator
    whole = max(unit, 10 if percent % 25 else 0) * rng.randint(2, 90 if step == 1 else 36)
    return f"{percent}% × {whole}", percent * whole // 100


_DRAWS: dict[str, _Draw] = {
    "count": _count,
    "more": _more,
    "fraction-line": _on_a_line,
    "equal-fractions": _equal_fractions,
    "compare-fractions": _greater_fraction,
    "brackets": _brackets,
    "percent": _percent,
}
