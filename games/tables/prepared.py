"""Queries whose SQL is built once. For those that a whole school makes at once, and no others.

The ORM takes several times longer to build one of them than the database takes to run it, and
for a write it does so holding SQLite's one lock. These do what the ORM would, without that.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, Generic, ParamSpec, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)
Values = ParamSpec("Values")

# What Django's converters do for these fields, in a fraction of the steps.
_READERS: dict[str, Callable[[Any], object]] = {
    "BooleanField": bool,
    "DateTimeField": lambda text: datetime.fromisoformat(f"{text}Z"),
    "JSONField": msgspec.json.decode,
}
_STORED_AS_THEY_ARE = {int, bool, float, str}


class Lookup(Generic[Values, Row]):
    """Decorates a function that filters by its arguments, and does nothing else with them.

    It is called once, with a placeholder for each, so it must not read the clock either.
    """

    def __init__(self, queryset: Callable[Values, QuerySet[Row]]) -> None:
        self.queryset = queryset

    def first(self, *values: Values.args, **_none: Values.kwargs) -> Row | None:
        return next(iter(self.all(*values, **_none)), None)

    def all(self, *values: Values.args, **_none: Values.kwargs) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        statement = _statement(self, len(values), connection.vendor)
        params = statement.constants.copy()
        for place, value in enumerate(values):
            if isinstance(value, int) and value > BigIntegerField.MAX_BIGINT:
                return []
            if isinstance(value, datetime):
                value = connection.ops.adapt_datetimefield_value(value)
            params[f"value{place}"] = value
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, params)
            return list(map(statement.build, cursor.fetchall()))


def insert(rows: Sequence[Model]) -> None:
    """`bulk_create`, except that the rows are not told their ids."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_sql(type(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(sql, [_values(row, fields, connection) for row in rows])


def update(row: Model, names: Collection[str], **expected: int) -> bool:
    """`save(update_fields=names)`, provided that the `expected` columns still hold these values."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(row), frozenset(names), tuple(expected))
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), row.pk, *expected.values()])
        return bool(cursor.rowcount)


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _update_sql(
    model: type[Model], names: frozenset[str], expected: tuple[str, ...]
) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    conditions = " AND ".join(f'"{column}" = %s' for column in (model._meta.pk.column, *expected))
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}', fields


def _values(row: Model, fields: Iterable[Field], connection: BaseDatabaseWrapper) -> list[Any]:
    values = []
    for field in fields:
        value = getattr(row, field.attname)
        if value is None:
            # A related object may have been saved since it was assigned.
            related = field.is_relation and getattr(row, field.name)
            value = related.pk if related else None
        elif isinstance(field, JSONField):
            value = msgspec.json.encode(value).decode()
        elif type(value) not in _STORED_AS_THEY_ARE or hasattr(field, "from_db_value"):
            value = field.get_db_prep_save(value, connection)
        values.append(value)
    return values


class _Placeholder(Expression):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """What Django's `ModelIterable` works out afresh for each query."""

    def __init__(self, queryset: QuerySet) -> None:
        compiler: Any = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        # Named parameters: with positional ones, Django rewrites the SQL for SQLite on every run.
        names = [
            param.name if isinstance(param, _Placeholder) else f"constant{place}"
            for place, param in enumerate(params)
        ]
        self.constants: dict[str, Any] = dict(zip(names, params, strict=True))
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in names)
        columns = [column for column, _sql, _alias in compiler.select]
        self._readers = [
            (index, read)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for read in _readers(column, converters)
        ]
        self._annotations = compiler.annotation_col_map.items()
        self._part = _Part(compiler.klass_info, columns)

    def build(self, row: tuple[object, ...]) -> Any:
        values = list(row)
        for index, read in self._readers:
            if values[index] is not None:
                values[index] = read(values[index])
        instance = self._part.build(values)
        for name, index in self._annotations:
            setattr(instance, name, values[index])
        return instance


class _Part:
    """One model's columns in a row, and those of the models that were selected with it."""

    def __init__(self, info: dict[str, Any], columns: list[Any]) -> None:
        self._model = info["model"]
        self._columns = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        self._names = [column.target.attname for column in columns[self._columns]]
        self._key = self._columns.start + self._names.index(self._model._meta.pk.attname)
        self._related = [
            (_Part(related, columns), related["local_setter"], related["remote_setter"])
            for related in info.get("related_klass_infos", ())
        ]

    def build(self, values: list[object]) -> Any:
        """As unpickling does, since `Model.__init__` takes longer than the query."""
        if values[self._key] is None:
            return None
        instance = self._model.__new__(self._model)
        instance._state = ModelState()
        instance._state.db, instance._state.adding = DEFAULT_DB_ALIAS, False
        vars(instance).update(zip(self._names, values[self._columns], strict=True))
        for part, link, link_back in self._related:
            link(instance, related := part.build(values))
            if related:
                link_back(related, instance)
        return instance


def _readers(column: Any, converters: list[Callable[..., object]]) -> list[Callable[[Any], object]]:
    if read := _READERS.get(column.output_field.get_internal_type()):
        return [read]
    connection = connections[DEFAULT_DB_ALIAS]
    return [partial(convert, expression=column, connection=connection) for convert in converters]


@cache
def _statement(lookup: Lookup, count: int, vendor: str) -> _Statement:
    """`vendor` is only a key for the cache: a process can switch to another kind of database."""
    return _Statement(lookup.queryset(*(_Placeholder(f"value{place}") for place in range(count))))
