"""Who needs the teacher now, and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.models import Student
from games.tables.models import GameSession, Seat
from games.tables.models.session import IDLE_AFTER
from games.tables.news import TROUBLE

# After this long, a child who left a game is taken to have been told to do something else.
_JUST_LEFT = timedelta(minutes=5)


@dataclass(frozen=True)
class Need:
    student: Student
    seat: Seat | None
    reasons: list[str]
    # Classmates are kept waiting, and a stand-in would let them go on.
    holds_others_up: bool

    @property
    def urgency(self) -> tuple[bool, bool, int, int]:
        """Those who cannot play at all come first, then those who keep others from playing."""
        misses = self.seat.misses_in_a_row if self.seat else 0
        return self.student.is_locked, self.holds_others_up, len(self.reasons), misses


def need_of(student: Student, seat: Seat | None, *, paused: bool, stuck: str) -> Need | None:
    """`stuck` is what is going badly in their daily practice."""
    reasons = [_("Locked out after wrong tries at signing in")] if student.is_locked else []
    stalled = ""
    if seat and not seat.stand_in:
        stalled = "" if paused else _stall(student, seat)
        reasons += filter(None, [*_struggles(seat), stalled])
    if stuck:
        reasons.append(stuck)
    holds_others_up = bool(stalled and seat and seat.awaited and can_hand_over(seat))
    return Need(student, seat, reasons, holds_others_up) if reasons else None


def walked_away(student: Student, seats: list[Seat]) -> Need | None:
    """For a child at no table: a need if they have just left an assigned game unfinished."""
    seat = max(seats, key=lambda seat: seat.active_at, default=None)
    if not (student.is_signed_in and seat and seat.left_at and seat.has_left):
        return None
    is_assigned = seat.assignment_id and seat.table.status == GameSession.Status.PLAYING
    since_signing_in = student.user.last_login and seat.active_at >= student.user.last_login
    if is_assigned and since_signing_in and timezone.now() - seat.left_at < _JUST_LEFT:
        return Need(student, seat, [_("Left the table")], holds_others_up=False)
    return None


def can_hand_over(seat: Seat) -> bool:
    playing = {other.player_id for other in seat.table.seating if not other.stand_in} - {None}
    under_way = seat.table.status == GameSession.Status.PLAYING
    return under_way and seat.player_id in playing and len(playing) > 1


def _struggles(seat: Seat) -> Iterator[str]:
    if (count := seat.misses_in_a_row) >= TROUBLE:
        text = ngettext("%(count)d miss in a row", "%(count)d misses in a row", count)
        yield text % {"count": count}
    # Early hints stop counting once the child has played as many turns.
    if (count := seat.hints) >= TROUBLE and count > seat.own_turns:
        text = ngettext("%(count)d hint in this game", "%(count)d hints in this game", count)
        yield text % {"count": count}


def _stall(student: Student, seat: Seat) -> str:
    """Why play has stopped at this seat, if it has."""
    now = timezone.now()
    if seat.table.status == GameSession.Status.WAITING:
        waited = now - seat.table.created_at
        return _("Still waiting for players") if waited > IDLE_AFTER else ""
    if not seat.awaited:
        return ""
    if not student.is_signed_in:
        return _("Not signed in, and the table is waiting")
    if seat.has_left:
        return _("Left the table")
    if not seat.is_idle:
        return ""
    count = round((now - seat.active_at) / timedelta(minutes=1))
    text = ngettext("Idle for %(count)d minute", "Idle for %(count)d minutes", count)
    return text % {"count": count}
