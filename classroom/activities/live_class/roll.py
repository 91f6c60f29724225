"""Who may play an assignment now, and the unfinished tables at which children sit."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standings
from classroom.people.models import Class
from games.tables.models import GameSession, Seat
from games.tables.prepared import Lookup

# These hold for a whole table, so assignments that share one must agree on them.
_SHARED = ("turns", "hints", "rounds")


class Roll:
    """A child who cannot play `assignment` is given one of the `others`, if they can play that."""

    def __init__(self, assignment: Assignment, others: Sequence[Assignment] = ()) -> None:
        everyone = list(assignment.school_class.students.select_related("user"))
        found = standings([assignment, *others], everyone)

        def assignment_for(child: int) -> Assignment:
            owed_first = sorted(others, key=lambda other: not found[other.pk, child].owed)
            choices = (assignment, *owed_first)
            return next((own for own in choices if found[own.pk, child].playable), assignment)

        # These three are by the child's id. The last has only those who can play.
        self.assignments = {student.pk: assignment_for(student.pk) for student in everyone}
        self.standings = {pk: found[own.pk, pk] for pk, own in self.assignments.items()}
        self.students = {child.pk: child for child in everyone if self.standings[child.pk].playable}
        self.tables = unfinished_tables(seats__assignment__in=[assignment, *others])

    @property
    def signed_in(self) -> set[int]:
        return {pk for pk, student in self.students.items() if student.is_signed_in}

    @property
    def expected(self) -> set[int]:
        """Those who are taken to be playing, unless the teacher says otherwise."""
        return {pk for pk in self.signed_in if self.standings[pk].status != Status.EXCUSED}

    def tables_of(self, children: Collection[int], status: str) -> list[GameSession]:
        """The tables with this status at which one of these children plays their assignment."""
        wanted = {(pk, own.pk) for pk, own in self.assignments.items() if pk in children}
        return [
            table
            for table in self.tables
            if table.status == status
            and any((seat.player_id, seat.assignment_id) in wanted for seat in table.seating)
        ]


def companions(assignment: Assignment) -> list[Assignment]:
    """The class's other open assignments that can share tables with this one, newest first."""
    if not assignment.has_a_skill_for_each_seat:
        return []
    now = timezone.now()
    current = assignment.school_class.assignments.filter(
        game=assignment.game, opens_at__lte=now, closed_at=None
    ).exclude(due_at__lt=now)
    return [
        other
        for other in current.exclude(pk=assignment.pk).reverse()
        if other.has_a_skill_for_each_seat
        and other.allows_classmates
        and all(other.options.get(name) == assignment.options.get(name) for name in _SHARED)
    ]


def unfinished_tables(**conditions: object) -> list[GameSession]:
    return _tables_of(_unfinished_seats(**conditions))


def tables_active(school_class: Class, since: datetime) -> list[GameSession]:
    """The class's unfinished tables at which a child has shown a sign of life since then."""
    return _tables_of(_active_seats.all(school_class.pk, since))


@Lookup
def _active_seats(class_id: int, since: datetime) -> QuerySet[Seat]:
    return _unfinished_seats(
        class_game__school_class=class_id, seats__player__isnull=False, seats__active_at__gt=since
    )


def _unfinished_seats(**conditions: object) -> QuerySet[Seat]:
    # As a plain filter, SQLite would start from the class's year of games: ten times as slow.
    matches = Exists(GameSession.objects.filter(pk=OuterRef("pk"), **conditions))
    return (
        Seat.objects.filter(table__in=GameSession.objects.filter(matches, finished_at=None))
        .select_related("table", "player", "assignment")
        .defer("table__state", "table__options", "table__deal", "table__dealt")
        .order_by("table", "number")
    )


def _tables_of(seats: Iterable[Seat]) -> list[GameSession]:
    """Oldest first, without their state, and with their `seating`."""
    tables: dict[int, GameSession] = {}
    for seat in seats:
        if seat.table_id not in tables:
            tables[seat.table_id] = seat.table
            seat.table.seating = []
        seat.table = tables[seat.table_id]
        seat.table.seating.append(seat)
    return list(tables.values())


def players_at(tables: Iterable[GameSession]) -> set[int]:
    return {seat.player_id for table in tables for seat in table.seating if seat.player_id}
