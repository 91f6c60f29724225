from django.db import models
from django.utils import timezone


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def clear_expired(self) -> None:
        self.filter(expires_at__lte=timezone.now()).delete()


class Receipt(models.Model):
    """A form that has been sent, and where that led. See `classroom.common.double_clicks`."""

    # A keyed hash, so the table holds nothing that was typed.
    key = models.CharField(primary_key=True, max_length=64)
    # The response's status, address and cookies. Empty for a platform's launch.
    answer = models.JSONField(default=dict)
    expires_at = models.DateTimeField(db_index=True)

    objects = ReceiptQuerySet.as_manager()

    class Meta:
        app_label = "people"  # Whose migrations made its table.

    def __str__(self) -> str:
        return self.key
