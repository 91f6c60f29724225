"""A few deals of a skill, for a teacher to look at before assigning it."""

from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine.cards import Card, card
from games.engine.expressions import write_expression
from games.engine.registry import ONE_DEAL_GAMES
from games.engine.sameness import as_expression
from games.engine.skills import (
    SKILLS,
    Practice,
    SkillDeal,
    deal_rounds,
    hand_of,
    opening_size,
    puzzles,
)

_COUNT = 3
# Always the same, so that only a change of step or focus changes what is shown.
_SEED = "samples"


class Sample(NamedTuple):
    cards: list[Card]
    target: str
    # A way to use every card. Empty for an opening hand, to which cards may be added.
    way: str = ""

    @classmethod
    def of(cls, deal: SkillDeal, way: str = "") -> "Sample":
        return cls([card(code) for code in deal.cards], card(deal.target).text, way)


def sample_problems(practice: Practice) -> list[str]:
    return [problem.question for problem in hand_of(practice, 2 * _COUNT, Random(_SEED))]


def sample_deals(game: str, practice: Practice) -> list[Sample]:
    if not ONE_DEAL_GAMES[game].counts_cards:
        size = opening_size(SKILLS[practice.skill])
        return [Sample.of(deal) for deal in deal_rounds(practice, 1, _COUNT, size, _SEED).seats[0]]
    return [
        Sample.of(
            SkillDeal.of(practice, puzzle.cards, puzzle.target),
            write_expression(as_expression(puzzle.cards, puzzle.solution.steps), puzzle.notation),
        )
        for puzzle in islice(puzzles(practice, _SEED), _COUNT)
    ]
