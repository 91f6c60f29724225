"""The tables' one way out to the site around them: the object that `TABLES_HOST` names."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

from games.engine.teaching import Knows

from .looks import Look
from .models import Answer, GameSession, Seat


@dataclass(frozen=True)
class Rounds:
    """A clock that many tables play to. Each answer is then sent as soon as it is given."""

    # Until the page must ask what comes next.
    milliseconds_left: int
    # Between two rounds this is shown in place of the game. Answers that come late still count.
    interlude: str = ""


@dataclass(frozen=True, kw_only=True)
class Access:
    """What someone may see and do at a table. Whoever has a seat there may move."""

    leave_url: str
    # What to call the way out, where that is not home.
    leave_label: str = ""
    # Shown beside the game's name, such as the assignment's title.
    label: str = ""
    # The page also refreshes when one of these topics changes.
    topics: Sequence[str] = ()
    # The revisions that some of them had when this was read.
    revisions: Mapping[str, int] = field(default_factory=dict)
    # While this message is set, it is shown and no move is accepted.
    hold: str = ""
    # The person is wanted at this address instead.
    go_to: str = ""
    # Draws what comes after this game, once it is over, if it is part of something longer.
    onward: Callable[[], str] | None = None
    # A teacher: may hand seats over, end the table and see everyone's answers afterwards.
    manages: bool = False
    # The ids of players whose hands, misses and hints are not this teacher's to see.
    not_taught: Collection[int] = ()
    # The coach keeps quiet about better solutions, because the class has yet to discuss them.
    keeps_solutions: bool = False
    # Asked only once the game is over, which may be after this was made.
    can_play_again: Callable[[], bool] = lambda: True
    # Whether another seat is on a hold of its own, so that there is no use in waiting for it.
    is_shut_out: Callable[[Seat], bool] = lambda seat: False
    rounds: Rounds | None = None
    look: Look = field(default_factory=Look)


class Unavailable(Exception):
    """What was asked of a table cannot be done. The message is for the person who asked."""


class Host(Protocol):
    # What to select together with a table, so that the answers below need no further query.
    related: Sequence[str]

    def access(self, request: HttpRequest, table: GameSession) -> Access | None:
        """None if this person may not even watch."""

    def topics(self, table: GameSession) -> Sequence[str]:
        """Further topics to touch when there is news of the table. See `news`."""

    def note_answers(self, seat: Seat, answers: Sequence[Answer]) -> None:
        """Called in the transaction that stores them."""

    def knows(self, seat: Seat) -> Knows:
        """The facts that teaching may rest on, for the player at this seat."""

    def seed(self, table: GameSession) -> str:
        """The seed to deal from instead, now that the computer has taken the open seats, or ""."""

    def gather(self, table: GameSession) -> None:
        """Someone is waiting at this table, and could be moved to others who are waiting too."""

    def play_again(self, request: HttpRequest, table: GameSession) -> GameSession:
        """Seat this person at the table that follows a finished one, or raise `Unavailable`."""


@cache
def host() -> Host:
    named: Host = import_string(settings.TABLES_HOST)()
    return named
