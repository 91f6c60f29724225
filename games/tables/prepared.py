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
from django.db.models.base import ModelState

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
            cursor.execute(statement.sql, {**statement.constants, "value": value})
            return [statement.build(row, connection) for row in cursor.fetchall()]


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
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, [*constants, _value] = compiler.as_sql()
        # By name, since Django would otherwise search all of SQLite's long statement for marks.
        self.constants = {f"constant{place}": each for place, each in enumerate(constants)}
        marks = tuple(f"%({name})s" for name in (*self.constants, "value"))
        self.sql = sql.replace("%%", "%%%%") % marks
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = compiler.get_converters(columns).items()
        self._annotations = compiler.annotation_col_map.items()
        self._builder = _Builder(compiler.klass_info, columns)

    def build(self, row: tuple[object, ...], connection: BaseDatabaseWrapper) -> Any:
        values = list(row)
        for index, (converters, column) in self._converters:
            if values[index] is not None:
                for convert in converters:
                    values[index] = convert(values[index], column, connection)
        instance = self._builder.build(values)
        for name, index in self._annotations:
            setattr(instance, name, values[index])
        return instance


class _Builder:
    """Makes a row's instances as unpickling does, without `__init__` and its two signals."""

    def __init__(self, info: dict[str, Any], columns: list[Any]) -> None:
        self._info, self._model = info, info["model"]
        self._span = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        self._names = [column.target.attname for column in columns[self._span]]
        self._key = self._span.start + self._names.index(self._model._meta.pk.attname)
        self._related = [_Builder(each, columns) for each in info.get("related_klass_infos", ())]

    def build(self, values: list[object]) -> Any:
        if values[self._key] is None:
            return None
        instance = self._model.__new__(self._model)
        vars(instance).update(zip(self._names, values[self._span], strict=True))
        instance._state = ModelState()
        vars(instance._state).update(adding=False, db=DEFAULT_DB_ALIAS, fields_cache={})
        for builder in self._related:
            related = builder.build(values)
            builder._info["local_setter"](instance, related)
            if related is not None:
                builder._info["remote_setter"](related, instance)
        return instance


@cache
def _statement(queryset: QuerySet, vendor: str) -> _Statement:
    return _Statement(queryset)
