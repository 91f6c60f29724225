"""Topics, and raising and reading their revisions."""

import time
from collections.abc import Collection, Iterable
from typing import Any

from django.db import connection, models
from django.db.models import CharField, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Concat

CHANNEL = "cardinal_topics"
_PRUNED_AT_ONCE = 500

# In SQL, since the ORM has no upsert that adds to a column.
# Watchers ask for the rows above the last sequence that they saw. Starting from the clock keeps
# it rising even when the newest rows are deleted.
_TOUCH_SQLITE = """
    INSERT INTO tables_topic (name, revision, sequence)
    SELECT column1, 1, MAX(%s, (SELECT COALESCE(MAX(sequence), 0) + 1 FROM tables_topic))
    FROM (VALUES {rows}) WHERE true
    ON CONFLICT (name) DO UPDATE SET revision = revision + 1, sequence = excluded.sequence
"""
_TOUCH_POSTGRESQL = f"""
    WITH touched AS (
        INSERT INTO tables_topic (name, revision, sequence)
        SELECT unnest(%s::text[]), 1, 0
        ON CONFLICT (name) DO UPDATE SET revision = tables_topic.revision + 1
        RETURNING name, revision
    )
    SELECT pg_notify('{CHANNEL}', revision || ' ' || name) FROM touched
"""


class Topic(models.Model):
    """Something that pages follow, such as a seat or a class. Only `touch` writes these."""

    name = models.CharField(primary_key=True, max_length=60)
    revision = models.BigIntegerField(default=0)
    # Orders the changes across all topics, so that SQLite's watcher reads only the new ones.
    sequence = models.BigIntegerField(default=0, db_index=True)

    class Meta:
        app_label = "tables"  # Whose migrations made its table.

    def __str__(self) -> str:
        return self.name


def touch(*topics: str) -> None:
    """Raise each topic's revision. Pages hear of it when the caller's transaction commits."""
    # One order for everybody, so that two touches cannot deadlock.
    names = sorted(set(topics))
    if not names:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_TOUCH_POSTGRESQL, [names])
        else:
            sql = _TOUCH_SQLITE.format(rows=", ".join(["(%s)"] * len(names)))
            cursor.execute(sql, [time.time_ns() // 1000, *names])


def revision(topics: Iterable[str]) -> int:
    """The sum of the topics' revisions, which rises whenever any of them is touched."""
    return sum(revisions(set(topics)).values())


def revisions(topics: Collection[str]) -> dict[str, int]:
    """Each topic's revision: 0 until it is first touched."""
    if not topics:  # As in every move, which has read its revisions already.
        return {}
    stored = Topic.objects.filter(name__in=topics).values_list("name", "revision")
    return dict.fromkeys(topics, 0) | dict(stored)


def revision_of(prefix: str, field: str) -> Subquery:
    """For `annotate`: the revision of a row's topic, named `prefix` and then its `field`."""
    name = Concat(Value(prefix), Cast(OuterRef(field), CharField()))
    return Subquery(Topic.objects.filter(name=name).values("revision"))


def prune(kind: str, keep: QuerySet[Any]) -> None:
    """Delete the topics named `kind:pk`, except those of `keep`. Their revisions return to 0."""
    names = keep.order_by().values_list(Concat(Value(f"{kind}:"), Cast("pk", CharField())))
    # Found first, since going through a year of games takes too long to hold SQLite's lock for.
    unwanted = Topic.objects.filter(name__startswith=f"{kind}:").exclude(name__in=names)
    found = list(unwanted.values_list("name", flat=True))
    for start in range(0, len(found), _PRUNED_AT_ONCE):
        Topic.objects.filter(name__in=found[start : start + _PRUNED_AT_ONCE]).delete()
