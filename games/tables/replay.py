"""A game played again from its seed and its moves, to be read or stepped through."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import moves
from games.engine.cards import card
from games.engine.events import Answered, Event, Hinted, TurnEnded
from games.engine.notation import PLAIN
from games.engine.skills.problem import with_answer
from games.engine.typed import write_number

from .dealing import opening_position
from .models import GameSession, Seat
from .models.session import SIDES
from .packing import moves_at
from .wording import SLIPS


@dataclass(frozen=True)
class Line:
    """One move, in words, and the position that it led to."""

    seat: Seat
    made_by: str
    made_at: datetime
    text: str
    position: object
    ends_turn: bool
    is_private: bool  # a miss or a hint, which is between a child and their teacher


def story(table: GameSession, open_to_view: Container[Seat] | None = None) -> list[Line]:
    """Misses, hints and discards are told only of the seats `open_to_view`, or else of all."""
    position = opening_position(table, len(table.seating))
    lines = []
    for stored in moves_at(table.seating):
        seat, move = stored.seat, moves.load_move(stored.data, stored.version)
        position, events = table.engine.apply(position, seat.number, move)
        is_open = open_to_view is None or seat in open_to_view
        erased = seat.kind == Seat.Kind.PERSON and not seat.player_id
        private = any(map(_is_private, events))
        if private and (erased or not is_open):
            continue
        text = " ".join(_describe(move, events, show_discard=is_open))
        ends_turn = any(isinstance(event, TurnEnded) for event in events)
        lines.append(Line(seat, stored.made_by, stored.made_at, text, position, ends_turn, private))
    return lines


def _is_private(event: Event) -> bool:
    return isinstance(event, Hinted) or (isinstance(event, Answered) and not event.correct)


def _describe(move: moves.Move, events: tuple[Event, ...], *, show_discard: bool) -> Iterator[str]:
    match move:
        case moves.Cut():
            yield _("Cut a card.")
        case moves.PickSide(side):
            yield _("Picked %(side)s.") % {"side": SIDES[side]}
        case moves.SetJokers(value):
            yield _("Made the jokers worth %(value)d.") % {"value": value}
        case moves.Deal():
            yield _("Asked for new cards.")
        case moves.TakeCard():
            yield _("Took a card.")
        case moves.Undo():
            yield _("Undid a step.")
        case moves.TypeCalculation(text) if not events:
            yield text
    for event in events:
        match event:
            case Answered():
                yield _describe_answer(event)
            case Hinted(stage):
                yield _("Asked for hint %(stage)d.") % {"stage": stage}
            case TurnEnded(cards=()):
                pass
            case TurnEnded() if isinstance(move, moves.PlayCard) and not show_discard:
                yield _("Played %(value)d.") % {"value": card(move.card).value}
            case TurnEnded():
                yield _describe_turn(move, event)


def _describe_answer(answer: Answered) -> str:
    if answer.given is None:
        return _("Skipped %(question)s.") % {"question": answer.question}
    given = answer.given_as or write_number(answer.given, answer.notation)
    claim = with_answer(answer.question, given)
    if answer.correct:
        return f"{claim}."
    missed = _("Missed: %(claim)s.") % {"claim": claim}
    return f"{missed} {SLIPS[answer.slip]}." if answer.slip else missed


def _describe_turn(move: moves.Move, turn: TurnEnded) -> str:
    write = (turn.deal.notation if turn.deal else PLAIN).write
    facts = {"cards": ", ".join(map(write, turn.cards)), "target": write(turn.target or 0)}
    if isinstance(move, moves.PlayCard):
        return _("Played %(value)d from %(cards)s.") % {**facts, "value": card(move.card).value}
    if isinstance(move, moves.Pass):
        return _("Passed on %(cards)s, with target %(target)s.") % facts
    return ngettext(
        "Made %(result)s with %(count)d card from %(cards)s, for target %(target)s.",
        "Made %(result)s with %(count)d cards from %(cards)s, for target %(target)s.",
        len(turn.played),
    ) % {
        **facts,
        "result": write(turn.steps[-1].result if turn.steps else turn.played[0]),
        "count": len(turn.played),
    }
