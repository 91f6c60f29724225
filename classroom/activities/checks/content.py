"""What a check asks. Every form for a grade has the same kind of problem in each place."""

from collections.abc import Iterator
from datetime import date
from random import Random

from classroom.learning.course import FACTS_OF, fact_named
from games.engine.skills import Problem, draw, fact_problem

LENGTH = 24

# By grade: a skill, its step and how many problems. A skill of facts has no step, since its
# problems are spread over all of them. A change here breaks the comparison with stored scores.
BLUEPRINTS: dict[int, list[tuple[str, int, int]]] = {
    0: [
        ("count", 2, 4),
        ("more", 2, 4),
        ("count", 3, 2),
        ("within-5", 0, 9),
        ("partners-10", 0, 5),
    ],
    1: [("within-10", 0, 10), ("tens-ones", 2, 4), ("within-20", 0, 6), ("tens-ones", 3, 4)],
    2: [
        *(("within-20", 0, 12), ("tens-ones", 2, 2)),
        *(("within-100", 1, 3), ("within-100", 2, 4), ("within-100", 3, 3)),
    ],
    3: [
        *(("times-2-5-10", 0, 3), ("times-3-4", 0, 4), ("times-6-9", 0, 4), ("division", 0, 5)),
        *(("within-1000", 2, 3), ("tens-times", 2, 3), ("fraction-line", 2, 2)),
    ],
    4: [
        *(("times-6-9", 0, 3), ("division", 0, 3)),
        *(("larger-products", 1, 3), ("larger-products", 2, 3)),
        *(("equal-fractions", 2, 3), ("compare-fractions", 2, 2)),
        *(("like-fractions", 2, 4), ("mixed-numbers", 2, 3)),
    ],
    5: [
        *(("larger-products", 2, 4), ("decimals", 2, 5), ("brackets", 2, 3)),
        *(("unlike-fractions", 1, 3), ("unlike-fractions", 2, 3), ("decimal-products", 2, 6)),
    ],
    6: [
        *(("decimals", 3, 3), ("decimal-products", 2, 4), ("unlike-fractions", 2, 4)),
        *(("fraction-products", 1, 3), ("fraction-products", 3, 4)),
        *(("percent", 1, 3), ("percent", 2, 3)),
    ],
    7: [
        *(("signed-sums", 2, 8), ("signed-products", 2, 6)),
        *(("fraction-products", 2, 5), ("percent", 2, 5)),
    ],
}


def form_for(grade: int, day: date) -> list[Problem]:
    """Everyone gets the same form in one week, on screen or on paper."""
    rng = Random(f"{grade} {day:%G %V}")
    problems: list[Problem] = []
    for skill, step, count in BLUEPRINTS[grade]:
        if not step:
            problems += _spread_over_facts(skill, count, rng)
            continue
        for _place in range(count):
            while (problem := draw(skill, step, rng)) in problems:
                pass
            problems.append(problem)
    return problems


def _spread_over_facts(skill: str, count: int, rng: Random) -> Iterator[Problem]:
    """One from each stretch of the order of teaching, so that no form draws only easy facts."""
    facts = list(FACTS_OF[skill])
    for place in range(count):
        stretch = facts[place * len(facts) // count : (place + 1) * len(facts) // count]
        yield fact_problem(fact_named(rng.choice(stretch)), rng)
