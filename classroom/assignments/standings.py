"""Where children stand on assignments: the one definition of an assignment's score.

The score is the mean of the child's best N games, N being the number required. Work is never
hidden: a child who has left in mid-year, or been taken off an assignment, keeps what they earned
and owes nothing more. Nobody owes what came and went while they were in another class, unless given
more time. The end of a year changes nothing, but that its assignments can no longer be played.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db import models
from django.db.models import prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class, Student
from classroom.people.names import fold
from games.engine.game import Outcome
from games.tables.models import Seat

from .models import Adjustment, Assignment


class Status(models.TextChoices):
    NOT_ASSIGNED = "not-assigned", _("Not assigned")
    NOT_STARTED = "not-started", _("Not started")
    IN_PROGRESS = "in-progress", _("In progress")
    DONE = "done", _("Done")
    EXCUSED = "excused", _("Excused")


@dataclass(frozen=True, kw_only=True, slots=True)
class Standing:
    """The defaults are for a child who has nothing to do with the assignment."""

    status: Status = Status.NOT_ASSIGNED
    # Whether the assignment is this child's now. Earlier work shows either way.
    assigned: bool = False
    # Whether the child may start a game now.
    playable: bool = False
    # What pages show: the override, or else `earned`. None if excused or without games.
    score: float | None = None
    # The mean of the best games so far, whatever the teacher has changed.
    earned: float | None = None
    overridden: bool = False
    comment: str = ""
    # All the games that count, which may be more than are required.
    games_played: int = 0
    games_required: int = 0
    # The seats whose scores make up `earned`.
    best_seat_ids: tuple[int, ...] = ()
    wins: int = 0
    open_table_id: int | None = None
    # This child's own due time, which is never before the class's.
    due_at: datetime | None = None
    # When the Nth game finished.
    finished_at: datetime | None = None

    @property
    def games_counted(self) -> int:
        return len(self.best_seat_ids)

    @property
    def games_done(self) -> int:
        """An override makes the work done, however few games were played."""
        return self.games_required if self.status == Status.DONE else self.games_counted

    @property
    def has_open_game(self) -> bool:
        return self.open_table_id is not None

    @property
    def owed(self) -> bool:
        """Whether the child still has games to play."""
        return self.assigned and self.status in (Status.NOT_STARTED, Status.IN_PROGRESS)

    @property
    def late(self) -> bool:
        if self.status == Status.EXCUSED or not (self.due_at and self.finished_at):
            return False
        return self.finished_at > self.due_at

    @property
    def overdue(self) -> bool:
        return self.owed and self.due_at is not None and self.due_at < timezone.now()

    def grade(self, missing_as_zero: bool = False) -> float | None:
        """The score for a grade export. With no games it is blank, whatever is asked."""
        if self.status == Status.DONE:
            return self.score
        if missing_as_zero and self.owed and self.earned is not None:
            return self.earned * self.games_counted / self.games_required
        return None


class _Game(NamedTuple):
    seat_id: int
    table_id: int
    score: float | None
    set_aside: bool
    outcome: str
    finished_at: datetime | None


def standings(
    assignments: Iterable[Assignment], students: Iterable[Student]
) -> dict[tuple[int, int], Standing]:
    """Every pair's standing, by (assignment id, student id), in a few queries however many."""
    assignments, students = list(assignments), list(students)
    assignment_ids = [assignment.pk for assignment in assignments]
    student_ids = [student.pk for student in students]
    pairs = {"assignment__in": assignment_ids, "student__in": student_ids}

    prefetch_related_objects(students, "past_stays")
    chosen = set()
    if not all(assignment.whole_class for assignment in assignments):
        links = Assignment.students.through.objects.filter(**pairs)
        chosen = set(links.values_list("assignment", "student"))
    adjustments = {
        (row.assignment_id, row.student_id): row for row in Adjustment.objects.filter(**pairs)
    }
    games = _games(assignment_ids, student_ids)
    now = timezone.now()
    unadjusted = Adjustment()

    classes = {assignment.school_class_id for assignment in assignments}
    found = {}
    for student in students:
        stays = {pk: student.stays_in(pk) for pk in classes if student.year_in(pk)}
        for assignment in assignments:
            key = (assignment.pk, student.pk)
            adjustment = adjustments.get(key, unadjusted)
            assigned = assignment.school_class_id in stays and (
                bool(adjustment.due_at) or assignment.ran_during(stays[assignment.school_class_id])
                if assignment.whole_class
                else key in chosen
            )
            own_games = games.get(key, [])
            found[key] = _standing(assignment, student, assigned, adjustment, own_games, now)
    return found


def standing(assignment: Assignment, student: Student) -> Standing:
    return standings([assignment], [student])[assignment.pk, student.pk]


def keep_finished(assignment: Assignment) -> None:
    """Before more games are required: whoever has played enough stays done, with that score."""
    children = list(Assignment.objects.filter(pk=assignment.pk).children_with_work())
    for (_assignment, child), so_far in standings([assignment], children).items():
        if so_far.games_played >= so_far.games_required:
            assignment.adjustments.update_or_create(
                student_id=child, defaults={"games_required": so_far.games_required}
            )


def graded_in(school_class: Class) -> list[Student]:
    """The class's children by name, and then those who finished a year or left work in it."""
    present = school_class.students.select_related("user")
    with_records = (
        models.Q(pk__in=school_class.stays.filter(ended_year=True).values("student"))
        | models.Q(pk__in=school_class.practice_days.done().values("student"))
        | models.Q(pk__in=school_class.practice_weeks.values("goals__student"))
    )
    former = school_class.assignments.children_with_work() | Student.objects.filter(with_records)
    former = former.exclude(school_class=school_class)
    return [
        student
        for students in (present, former)
        for student in sorted(students, key=lambda student: fold(student.name))
    ]


def _games(assignment_ids: list[int], student_ids: list[int]) -> dict[tuple[int, int], list[_Game]]:
    seats = Seat.objects.filter(assignment__in=assignment_ids, player__in=student_ids)
    rows = seats.values_list(
        "assignment", "player", "pk", "table", "score", "set_aside", "outcome", "table__finished_at"
    )
    games = defaultdict(list)
    for row in rows:
        games[row[:2]].append(_Game(*row[2:]))
    return games


def _standing(
    assignment: Assignment,
    student: Student,
    assigned: bool,
    adjustment: Adjustment,
    games: list[_Game],
    now: datetime,
) -> Standing:
    required = min(assignment.games_required, adjustment.games_required or Assignment.MOST_GAMES)
    counted = [game for game in games if game.score is not None and not game.set_aside]
    best = sorted(counted, key=lambda game: (-(game.score or 0), game.seat_id))[:required]
    earned = fmean([game.score or 0 for game in best]) if best else None
    finishes = sorted(game.finished_at for game in counted if game.finished_at)
    open_table_id = next((game.table_id for game in games if not game.finished_at), None)

    score = earned if adjustment.score is None else adjustment.score
    if adjustment.excused:
        status, score = Status.EXCUSED, None
    elif adjustment.score is not None or len(counted) >= required:
        status = Status.DONE
    elif counted or open_table_id:
        status = Status.IN_PROGRESS
    else:
        status = Status.NOT_STARTED if assigned else Status.NOT_ASSIGNED

    return Standing(
        status=status,
        assigned=assigned,
        playable=assigned
        and student.school_class_id == assignment.school_class_id
        and assignment.opens_at <= now
        and (not assignment.closed_at or adjustment.gives_time(now)),
        score=score,
        earned=earned,
        overridden=adjustment.score is not None and not adjustment.excused,
        comment=adjustment.comment,
        games_played=len(counted),
        games_required=required,
        best_seat_ids=tuple(game.seat_id for game in best),
        wins=sum(game.outcome == Outcome.WON for game in counted),
        open_table_id=open_table_id,
        due_at=assignment.due_with(adjustment.due_at),
        finished_at=finishes[required - 1] if len(finishes) >= required else None,
    )


NO_STANDING = Standing()
