from django.db import models


class Topic(models.Model):
    """Something that pages follow, such as a seat or a class. `live.touch` alone writes these."""

    name = models.CharField(primary_key=True, max_length=60)
    revision = models.BigIntegerField(default=0)
    # Orders the changes across all topics, so that SQLite's watcher reads only the new ones.
    sequence = models.BigIntegerField(default=0, db_index=True)

    class Meta:
        app_label = "tables"  # Whose migrations made its table.

    def __str__(self) -> str:
        return self.name
