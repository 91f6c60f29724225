from typing import TYPE_CHECKING

from django.db import models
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
    # What it was opened for, which says who may join. Each seat says what it counts toward.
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

    def __str__(self) -> str:
        return f"{self.table} ({self.get_purpose_display()})"

    @property
    def played_for(self) -> "purposes.Purpose":
        return PURPOSES[self.purpose]

    def label(self, seat: Seat | None = None) -> str:
        assignment = (seat and seat.assignment) or self.assignment
        return assignment.local_title if assignment else self.get_purpose_display()


@receiver(pre_delete, sender=Class)
def _delete_trials(instance: Class, **kwargs: object) -> None:
    """Children's games are erased with the children. This leaves the teachers' own."""
    GameSession.objects.filter(
        class_game__school_class=instance, class_game__purpose=ClassGame.Purpose.TRIAL
    ).delete()
