"""The deal that a talk is about, and the recent turns that would make a good one."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from classroom.assignments.models import ClassGame
from classroom.people.models import Class
from games.engine.arithmetic import Arithmetic
from games.engine.cards import RANKS
from games.engine.hints import Stage
from games.engine.registry import ONE_DEAL_GAMES
from games.engine.solver import Solution
from games.tables.models import Turn
from games.tables.options import complete_options

TALK_GAMES = ONE_DEAL_GAMES

_RECENT = timedelta(days=14)
_LOW_MARK = 0.5
_TURNS_OFFERED = 6


@dataclass(frozen=True)
class Deal:
    game: str
    arithmetic: Arithmetic
    cards: tuple[int, ...]
    target: int

    @property
    def counts_cards(self) -> bool:
        """Whether more cards are better, as in Quad. Otherwise nearer the target is."""
        return TALK_GAMES[self.game].counts_cards

    @property
    def options(self) -> dict[str, Any]:
        chosen = {"arithmetic": self.arithmetic, "two_card_target": self.target > len(RANKS)}
        return complete_options(self.game, {**chosen, "hints": False})

    def best(self) -> Solution | None:
        return TALK_GAMES[self.game].best(self.cards, self.target, self.arithmetic)


def deal_of(turn: Turn) -> Deal:
    """Leftovers are left out, since the mark went by the new cards alone."""
    table = turn.seat.table
    cards = turn.cards[-TALK_GAMES[table.game].cards_judged :]
    assert turn.target is not None, "only 38 has turns without a target"
    return Deal(table.game, Arithmetic(table.options["arithmetic"]), tuple(cards), turn.target)


def hard_turns(school_class: Class) -> QuerySet[Turn]:
    """The class's recent turns that fell well short of the best, or needed a step shown."""
    counting_cards = [key for key, game in TALK_GAMES.items() if game.counts_cards]
    return (
        Turn.objects.filter(
            ~Q(achieved=F("best")) | Q(hint_level__gte=Stage.FIRST_STEP),
            # A hinted turn may have had a solution only with its leftovers.
            ~Q(seat__table__game__in=counting_cards, best="0"),
            ~Q(seat__table__class_game__purpose=ClassGame.Purpose.TALK),
            seat__player__student__school_class=school_class,
            seat__set_aside=False,
            skill="",  # A talk's cards come from the printed deck.
            seat__table__game__in=list(TALK_GAMES),
            ended_at__gt=timezone.now() - _RECENT,
            mark__lte=_LOW_MARK,
        )
        .select_related("seat__table")
        .defer("seat__table__state")
        .order_by("-ended_at", "-pk")
    )


def offered_turns(school_class: Class) -> dict[Deal, Turn]:
    """The latest hard deals. With the same shuffles, several children may have met one."""
    offered: dict[Deal, Turn] = {}
    for turn in hard_turns(school_class)[: _TURNS_OFFERED * 10]:
        if len(offered) < _TURNS_OFFERED:
            offered.setdefault(deal_of(turn), turn)
    return offered
