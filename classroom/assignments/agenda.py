"""What a child's home page lists."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from classroom.people.models import Student
from games.tables.models import GameSession

from .models import Assignment, ClassGame
from .opening import unfinished_seats
from .standings import Standing, Status, standings

_DONE_SHOWN = 6
# A sleeping device stops its timers, so a long wait is taken in short ones.
_LONGEST_WAIT = timedelta(minutes=5)
# No page is open for an assignment that opens later than this: its child is signed out by then.
_WAITED_FOR = timedelta(hours=12)


@dataclass(frozen=True)
class Task:
    assignment: Assignment
    standing: Standing
    due: str

    @property
    def pips(self) -> list[bool]:
        """One for each game required, true once it is played."""
        return [number < self.standing.games_done for number in range(self.standing.games_required)]


@dataclass(frozen=True)
class Agenda:
    # Unfinished games, each with its task if it has one. The newest is first.
    to_resume: list[tuple[GameSession, Task | None]]
    to_do: list[Task]
    done: list[Task]
    # Kept apart, so that it never comes before what the teacher set.
    free_game: GameSession | None
    # Seconds until the page should look again, when an assignment is about to open.
    look_again_in: int | None = None


def agenda(student: Student) -> Agenda:
    school_class, now = student.school_class, timezone.now()
    zone = school_class.zone
    assignments, look_again_in = list(school_class.assignments.all()), None
    if any(assignment.opens_at > now for assignment in assignments):
        assignments = list(school_class.assignments.opened())
        look_again_in = _look_again_in(student, now)
    found = standings(assignments, [student]) if assignments else {}
    tasks = {}
    for assignment in assignments:
        standing = found[assignment.pk, student.pk]
        tasks[assignment.pk] = Task(assignment, standing, due_in_words(standing.due_at, zone))

    to_resume, free_game = [], None
    for seat in reversed(unfinished_seats(student.pk)):
        table, task = seat.table, tasks.get(seat.assignment_id or 0)
        if table.class_game.played_for.tile_resumes:
            continue
        if table.class_game.purpose == ClassGame.Purpose.FREE:
            free_game = table
        elif seat.assignment_id is None or (task and _still_wanted(task.standing)):
            to_resume.append((table, task))

    idle = [task for task in tasks.values() if not task.standing.has_open_game]
    to_do = [task for task in idle if task.standing.owed and task.standing.playable]
    to_do.sort(key=lambda task: (task.standing.due_at is None, task.standing.due_at or now))
    done = [task for task in reversed(tasks.values()) if task.standing.status == Status.DONE]
    return Agenda(to_resume, to_do, done[:_DONE_SHOWN], free_game, look_again_in)


def _look_again_in(student: Student, now: datetime) -> int | None:
    """Nothing is saved when an opening time passes, so no topic can tell the page."""
    coming = Assignment.objects.given_to(student).filter(opens_at__range=(now, now + _WAITED_FOR))
    opens_at = coming.values_list("opens_at", flat=True).first()
    return None if opens_at is None else min(opens_at - now, _LONGEST_WAIT).seconds + 1


def due_in_words(due_at: datetime | None, zone: ZoneInfo) -> str:
    if due_at is None:
        return ""
    now = timezone.now()
    day = due_at.astimezone(zone).date()
    days_left = (day - now.astimezone(zone).date()).days
    if due_at < now:
        return _("Past due")
    if days_left == 0:
        return _("Due today")
    if days_left == 1:
        return _("Due tomorrow")
    if days_left < 7:
        return _("Due %(weekday)s") % {"weekday": date_format(day, "l")}
    return _("Due %(date)s") % {"date": date_format(day, "MONTH_DAY_FORMAT")}


def _still_wanted(standing: Standing) -> bool:
    return standing.playable and standing.status != Status.EXCUSED
