from django.db import models


class Tally(models.Model):
    """A count of recent tries at signing in. See `classroom.people.throttle`."""

    # A keyed hash, so the table holds no address or username.
    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
