"""Who may play an assignment now, and the games of it that they already have open."""

from collections.abc import Collection, Sequence

from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standings
from games.tables.models import GameSession

from .tables import unfinished_tables

# The options that hold for a whole table.
_SHARED = ("turns", "hints")


class Roll:
    """A child who cannot play the assignment is here for one of the `others`, if they can."""

    def __init__(self, assignment: Assignment, others: Sequence[Assignment] = ()) -> None:
        everyone = list(assignment.school_class.students.select_related("user"))
        found = standings([assignment, *others], everyone)

        def own(child: int) -> Assignment:
            owed_first = sorted(others, key=lambda each: not found[each.pk, child].owed)
            playable = (
                each for each in (assignment, *owed_first) if found[each.pk, child].playable
            )
            return next(playable, assignment)

        self.assignments = {student.pk: own(student.pk) for student in everyone}
        self.standings = {pk: found[each.pk, pk] for pk, each in self.assignments.items()}
        self.students = {each.pk: each for each in everyone if self.standings[each.pk].playable}
        self.tables = unfinished_tables(seats__assignment__in=[assignment, *others])

    @property
    def signed_in(self) -> set[int]:
        return {pk for pk, student in self.students.items() if student.is_signed_in}

    @property
    def expected(self) -> set[int]:
        """Those who are taken to be playing, unless the teacher says otherwise."""
        return {pk for pk in self.signed_in if self.standings[pk].status != Status.EXCUSED}

    def tables_of(self, children: Collection[int], status: str) -> list[GameSession]:
        """Where one of these children plays the assignment that they are here for."""
        wanted = {(pk, each.pk) for pk, each in self.assignments.items() if pk in children}
        return [
            table
            for table in self.tables
            if table.status == status
            and any((seat.player_id, seat.assignment_id) in wanted for seat in table.seating)
        ]


def companions(assignment: Assignment) -> list[Assignment]:
    """The class's current skills whose children can share this one's tables, the newest first."""
    if not assignment.has_a_skill_for_each_seat:
        return []
    now = timezone.now()
    current = assignment.school_class.assignments.filter(
        game=assignment.game, opens_at__lte=now, closed_at=None
    ).exclude(due_at__lt=now)
    return [
        each
        for each in current.exclude(pk=assignment.pk).reverse()
        if each.has_a_skill_for_each_seat
        and each.allows_classmates
        and all(each.options.get(name) == assignment.options.get(name) for name in _SHARED)
    ]
