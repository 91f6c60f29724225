from django.db import models


class Topic(models.Model):
    """Something that pages follow, such as a seat or a class."""

    name = models.CharField(primary_key=True, max_length=60)
    revision = models.BigIntegerField(default=0)
    sequence = models.BigIntegerField(default=0, db_index=True)

    def __str__(self) -> str:
        return self.name
