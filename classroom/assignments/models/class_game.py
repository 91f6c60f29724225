from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class
from games.tables.models import GameSession, Seat

from .assignment import Assignment

if TYPE_CHECKING:
    from .. import purposes

# By key. `purposes.register` fills it as each app starts.
PURPOSES: "dict[str, purposes.Purpose]" = {}


def purpose_choices() -> list[tuple[str, str]]:
    return [(key, str(purpose.label)) for key, purpose in PURPOSES.items()]


# What a seat's game counts toward, in a query of seats.
SEAT_ASSIGNMENT = Coalesce("own_assignment__assignment", "table__class_game__assignment")


def seats_on(assignments: Iterable[Assignment]) -> models.QuerySet[Seat]:
    """The seats whose games count toward these assignments."""
    assignments = list(assignments)
    seats = Seat.objects.filter(table__among=ClassGame.objects.on(assignments).values("pk"))
    ids = [each.pk for each in assignments]
    return seats.alias(toward=SEAT_ASSIGNMENT).filter(toward__in=ids)


class ClassGameQuerySet(models.QuerySet["ClassGame"]):
    def on(self, assignments: Iterable[Assignment | int]) -> Self:
        """Those that anyone at the table plays for one of these assignments."""
        joined = OwnAssignment.objects.filter(assignment__in=assignments).values("seat__table")
        begun = ClassGame.objects.filter(assignment__in=assignments).values("pk")
        # With an OR, PostgreSQL would read every class's games.
        return self.filter(pk__among=begun.union(joined, all=True))


class ClassGame(models.Model):
    """Ties a table to the class that it was played in, and says why it was played."""

    class Purpose(models.TextChoices):
        """Names for some of the keys in `PURPOSES`. A new activity needs no line here."""

        ASSIGNED = "assigned", _("Assigned")
        FREE = "free", _("Free play")
        TRIAL = "trial", _("Teacher’s trial")
        LAB = "lab", _("38 Lab")
        TALK = "talk", _("Number talk")

    table = models.OneToOneField(
        GameSession, primary_key=True, on_delete=models.CASCADE, related_name="class_game"
    )
    # Empty once the class is deleted, for a game of a child who had moved to another class.
    school_class = models.ForeignKey(
        Class, null=True, blank=True, on_delete=models.SET_NULL, related_name="games"
    )
    assignment = models.ForeignKey(
        Assignment, null=True, blank=True, on_delete=models.SET_NULL, related_name="games"
    )
    talk = models.ForeignKey(
        "assignments.NumberTalk",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="games",
    )
    purpose = models.CharField(max_length=10, choices=purpose_choices)
    # Whether a seat may have an `OwnAssignment`. It spares every other table's moves a query.
    is_mixed = models.BooleanField(default=False)

    objects = ClassGameQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.table} ({self.get_purpose_display()})"

    @property
    def played_for(self) -> "purposes.Purpose":
        return PURPOSES[self.purpose]

    @property
    def label(self) -> str:
        return self.label_for(None)

    def label_for(self, player_id: int | None) -> str:
        assignment = self.assignment_for(player_id)
        return assignment.local_title if assignment else self.get_purpose_display()

    def assignment_for(self, player_id: int | None) -> Assignment | None:
        own = self._own_assignments.get(player_id) if self.is_mixed and player_id else None
        return own or self.assignment

    def count_toward(self, player_id: int, assignment: Assignment | None) -> None:
        """Say which assignment a child who has sat down here is playing."""
        if assignment is None or (assignment.pk == self.assignment_id and not self.is_mixed):
            return
        seat = Seat.objects.get(table=self.pk, player=player_id)
        OwnAssignment.objects.update_or_create({"assignment": assignment}, seat=seat)
        self.is_mixed = True
        self.save(update_fields=["is_mixed"])
        self.__dict__.pop("_own_assignments", None)

    @cached_property
    def _own_assignments(self) -> dict[int | None, Assignment]:
        rows = OwnAssignment.objects.filter(seat__table=self.pk)
        return {
            each.seat.player_id: each.assignment
            for each in rows.select_related("seat", "assignment")
        }


class OwnAssignment(models.Model):
    """What one seat counts toward, at a table whose children have different assignments."""

    seat = models.OneToOneField(
        Seat, primary_key=True, on_delete=models.CASCADE, related_name="own_assignment"
    )
    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="own_seats")

    def __str__(self) -> str:
        return f"{self.seat}: {self.assignment}"


@receiver(pre_delete, sender=Class)
def _delete_trials(instance: Class, **kwargs: object) -> None:
    """Children's games are erased with the children. This leaves the teachers' own."""
    GameSession.objects.filter(
        class_game__school_class=instance, class_game__purpose=ClassGame.Purpose.TRIAL
    ).delete()
