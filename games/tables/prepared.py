"""For the few queries that every move and refresh makes, and for no others.

The ORM takes several times longer to build one of them than the database takes to run it, and
for a write it does so holding SQLite's one lock. These do what the ORM would, without that.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=Model)


class Lookup(Generic[Row]):
    """`queryset.filter(column=value)`, compiled once. The queryset has no filter of its own."""

    def __init__(self, queryset: QuerySet[Row], column: str) -> None:
        self._queryset = queryset.filter(**{column: 0})

    def first(self, value: int | str) -> Row | None:
        return next(iter(self.all(value)), None)

    def all(self, value: int | str) -> list[Row]:
        if isinstance(value, int) and value > BigIntegerField.MAX_BIGINT:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        statement = _statement(self._queryset, connection.vendor)
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, [*statement.constants, value])
            return [statement.build(row) for row in cursor.fetchall()]


def insert(rows: Sequence[Model]) -> None:
    """`bulk_create`, except that the rows are not told their ids."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({marks})',
            [_values(row, fields, connection) for row in rows],
        )


def update(row: Model, names: Collection[str], **expected: int) -> bool:
    """`save(update_fields=names)`, provided that the `expected` columns still hold these values."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = [field for field in meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    conditions = " AND ".join(f'"{column}" = %s' for column in ("id", *expected))
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{meta.db_table}" SET {changes} WHERE {conditions}',
            [*_values(row, fields, connection), row.pk, *expected.values()],
        )
        return bool(cursor.rowcount)


def _values(row: Model, fields: Iterable[Field], connection: BaseDatabaseWrapper) -> list[Any]:
    # Fills in the id of a related object that was saved after it was assigned.
    row._prepare_related_fields_for_save("save")  # type: ignore[attr-defined]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


class _Statement:
    """What Django's `ModelIterable` works out afresh for each query."""

    def __init__(self, queryset: QuerySet) -> None:
        self._compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, [*self.constants, _value] = self._compiler.as_sql()
        select, info = self._compiler.select, self._compiler.klass_info
        columns = [column for column, _sql, _alias in select]
        self._model = queryset.model
        self._names = [columns[index].target.attname for index in info["select_fields"]]
        self._converters = self._compiler.get_converters(columns)
        self._populators = get_related_populators(info, select, DEFAULT_DB_ALIAS)

    def build(self, row: tuple[object, ...]) -> Any:
        [values] = self._compiler.apply_converters([row], self._converters)
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, values[: len(self._names)])
        for populator in self._populators:
            populator.populate(values, instance)
        for name, index in self._compiler.annotation_col_map.items():
            setattr(instance, name, values[index])
        return instance


@cache
def _statement(queryset: QuerySet, vendor: str) -> _Statement:
    return _Statement(queryset)
