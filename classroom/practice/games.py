"""Which games a child may pick next in their day, and the table for the one that they pick."""

from random import Random

from classroom.learning import choosing
from classroom.learning.choosing import Focus
from classroom.learning.models import Day
from classroom.learning.record import Record
from games.engine import registry
from games.engine.skills import Practice
from games.tables.models import Seat

QUICK_GAMES = tuple(registry.QUICK_GAMES)  # A day opens with the first.
# Short, since these have few sums for their time.
_BUILDING_GAMES = {"quad": {"turns": 3}, "beat-the-dealer": {"rounds": 3}}
_QUICK_FIRST = 0.55  # of the day


def offered(record: Record, day: Day, last_game: str) -> list[str]:
    """The slower games come late in the day, and not twice running."""
    is_late = day.seconds_worked >= _QUICK_FIRST * 60 * day.minutes
    may_build = day.is_done or (is_late and last_game in QUICK_GAMES)
    return [*QUICK_GAMES, *(_BUILDING_GAMES if may_build and choosing.for_building(record) else ())]


def deal_for(
    seat: Seat, game: str, record: Record, focus: Focus, rng: Random, *, teaches: bool = True
) -> dict[str, object]:
    """Give the child's unsaved seat what it is to be dealt. Returns the game's options."""
    seat.is_daily = True
    if game in _BUILDING_GAMES and (practice := choosing.for_building(record)):
        return _options(practice) | _BUILDING_GAMES[game]
    hand = choosing.next_hand(record, focus, rng, backwards=game == "salute", teaches=teaches)
    seat.practice, seat.lesson = hand.practice, str(hand.lesson or "")
    return _options(hand.practice) | {"rounds": len(hand.practice.problems)}


def _options(practice: Practice) -> dict[str, object]:
    return {"skill": practice.skill, "step": practice.step}
