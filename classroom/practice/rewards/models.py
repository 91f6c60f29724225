from django.db import models

from classroom.people.models import Student


class Kind(models.TextChoices):
    """Each value names the field of `Student` that says which one is in use."""

    OPPONENT = "opponent"
    CARD_BACK = "card_back"
    FELT = "felt"


class Prize(models.Model):
    """A thing that a child chose. It stays theirs, whatever becomes of the work that earned it."""

    student = models.ForeignKey(
        Student, on_delete=models.CASCADE, related_name="prizes", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=20)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "kind", "key"], name="one_of_each_prize")
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.key}"
