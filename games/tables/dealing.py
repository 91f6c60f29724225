"""How a table's game begins: from a shuffle, from one given deal, or as dealt for a skill."""

from typing import Any, cast

from games.engine.arithmetic import exact
from games.engine.game import GameWithMarks, OneDealGame, SkillGame
from games.engine.marks import Scoring
from games.engine.skills import Practice
from games.engine.storage import from_data, to_data

from .models import GameSession
from .options import practice_in


def practice_at(table: GameSession, own: Practice | None) -> Practice | None:
    """What a seat is dealt for. Raises `ValueError` if it cannot have its `own` at this table."""
    common = practice_in(table.game, table.options)
    if own and not common:
        raise ValueError("A seat can have a skill only where the table's options name one.")
    if own and own != common and not cast(SkillGame, table.engine).skill_for_each_seat:
        raise ValueError(f"A table of {table.engine.title} has one skill, which its options name.")
    return own or common


def deal(table: GameSession) -> None:
    """Set the table's position, in memory, for those who sit there now."""
    practices = [practice for seat in table.seating if (practice := seat.practice)]
    if practices and not table.deal:
        engine = cast(SkillGame, table.engine)
        table.dealt = to_data(engine.deal(practices, _options(table), table.seed))
    table.position = opening_position(table, len(table.seating))


def opening_position(table: GameSession, seats: int) -> object:
    position = _start(table, seats)
    if not isinstance(table.engine, GameWithMarks):
        return position
    return table.engine.scored_by(position, Scoring(table.scoring), table.seed)


def _start(table: GameSession, seats: int) -> Any:
    options = _options(table)
    if table.deal:
        cards, target = list(map(exact, table.deal["cards"])), exact(table.deal["target"])
        return cast(OneDealGame, table.engine).start_from(cards, target, options)
    is_packed = table.is_over and not table.state
    if dealt := table.pack.contents.dealt if is_packed else table.dealt:
        engine = cast(SkillGame, table.engine)
        return engine.start_dealt(from_data(dealt, engine.dealt_type), options, table.seed)
    return table.engine.start(seats, options, table.seed)


def _options(table: GameSession) -> Any:
    return from_data(table.options, table.engine.options_type)
