"""The deal that a talk is about, and the recent turns that would make a good one."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Self

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from classroom.assignments.models import ClassGame
from classroom.people.models import Class
from games.engine.arithmetic import Arithmetic, Value
from games.engine.cards import RANKS, Card, card
from games.engine.hints import Stage
from games.engine.notation import PLAIN, Notation
from games.engine.registry import ONE_DEAL_GAMES
from games.engine.skills import SKILLS, Practice, Puzzle, SkillDeal, nearest_in_skill
from games.engine.solver import Solution
from games.tables.models import Turn
from games.tables.options import complete_options

_RECENT = timedelta(days=14)
_LOW_MARK = 0.5
_TURNS_OFFERED = 6


@dataclass(frozen=True)
class Deal:
    game: str
    arithmetic: Arithmetic
    cards: tuple[Value, ...]
    target: Value
    skill: str = ""  # none where the cards are from the printed deck
    # In a skill, the solution that the dealer made these cards from.
    solution: Solution | None = field(default=None, compare=False)

    @classmethod
    def in_skill(cls, game: str, skill: str, dealt: Puzzle) -> Self:
        return cls(game, SKILLS[skill].arithmetic, dealt.cards, dealt.target, skill, dealt.solution)

    @property
    def notation(self) -> Notation:
        return SKILLS[self.skill].notation(self.cards) if self.skill else PLAIN

    @property
    def printed_cards(self) -> list[str]:
        return [self.notation.write(value) for value in self.cards]

    @property
    def printed_target(self) -> str:
        return self.notation.write(self.target)

    @property
    def skill_cards(self) -> list[Card]:
        return [card(code) for code in self._dealt.cards] if self.skill else []

    @property
    def _dealt(self) -> SkillDeal:
        return SkillDeal.of(Practice(self.skill), self.cards, self.target)

    @property
    def counts_cards(self) -> bool:
        """Whether more cards are better, as in Quad. Otherwise nearer the target is."""
        return ONE_DEAL_GAMES[self.game].counts_cards

    @property
    def options(self) -> dict[str, Any]:
        chosen = {"arithmetic": self.arithmetic, "two_card_target": self.target > len(RANKS)}
        return complete_options(self.game, {**chosen, "hints": False, "skill": self.skill})

    def best(self) -> Solution | None:
        if self.solution:
            return self.solution
        best = ONE_DEAL_GAMES[self.game].best(self.cards, self.target, self.arithmetic)
        if best and self.skill:
            return nearest_in_skill(self._dealt, best.cards, self.target)
        return best


def deal_of(turn: Turn) -> Deal:
    """Without any cards kept from earlier turns, since the mark went by the new ones alone."""
    table = turn.seat.table
    cards = turn.values[-ONE_DEAL_GAMES[table.game].cards_judged :]
    assert turn.target is not None, "only 38 has turns without a target"
    arithmetic = SKILLS[turn.skill].arithmetic if turn.skill else table.options["arithmetic"]
    return Deal(table.game, Arithmetic(arithmetic), cards, turn.target, turn.skill)


def hard_turns(school_class: Class) -> QuerySet[Turn]:
    """The class's recent turns that fell well short of the best, or needed a step shown."""
    counting_cards = [key for key, game in ONE_DEAL_GAMES.items() if game.counts_cards]
    return (
        Turn.objects.filter(
            ~Q(achieved=F("best")) | Q(hint_stage__gte=Stage.FIRST_STEP),
            # Its new cards alone had no solution, so there would be nothing to talk about.
            ~Q(seat__table__game__in=counting_cards, best="0"),
            ~Q(seat__table__class_game__purpose=ClassGame.Purpose.TALK),
            seat__player__student__school_class=school_class,
            seat__set_aside=False,
            seat__table__game__in=list(ONE_DEAL_GAMES),
            ended_at__gt=timezone.now() - _RECENT,
            mark__lte=_LOW_MARK,
        )
        .select_related("seat__table")
        .defer("seat__table__state", "seat__table__dealt")
        .order_by("-ended_at", "-pk")
    )


def offered_turns(school_class: Class) -> dict[Deal, Turn]:
    """The latest hard deals. With the same shuffles, several children may have met one."""
    offered: dict[Deal, Turn] = {}
    for turn in hard_turns(school_class)[: _TURNS_OFFERED * 10]:
        if len(offered) < _TURNS_OFFERED:
            offered.setdefault(deal_of(turn), turn)
    return offered
