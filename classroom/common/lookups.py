"""Lookups of ids.

An id too large for the database matches no row, wherever it comes from.

Django sees to that for `pk=` on a plain key. On a relation, such as a student's key, and with
`__in`, as a multiple choice uses, SQLite would raise OverflowError instead.
"""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import models
from django.db.models.fields.related_lookups import RelatedExact, RelatedIn
from django.db.models.lookups import In


def unindexed(column: str) -> models.Expression:
    """An id to filter on, which the database cannot start its search from."""
    return models.F(column) + 0


def _overflows(value: object) -> bool:
    return isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT


@models.ForeignKey.register_lookup
class _RelatedExact(RelatedExact):
    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        if _overflows(self.rhs):
            raise EmptyResultSet
        return super().process_rhs(compiler, connection)


@models.BigAutoField.register_lookup
class _In(In):
    def get_prep_lookup(self) -> Any:
        ids = super().get_prep_lookup()
        return [each for each in ids if not _overflows(each)] if isinstance(ids, list) else ids


@models.ForeignKey.register_lookup
class _RelatedIn(_In, RelatedIn):
    pass


@models.BigAutoField.register_lookup
@models.ForeignKey.register_lookup
class _Among(In):
    """`__in` a subquery that the search should start from, such as one class's games.

    PostgreSQL would rather read the whole school's rows than look up a few thousand. It takes an
    array for a short one, and so uses the index. Give a query only one, or the second is searched
    from end to end for every row.
    """

    lookup_name = "among"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        column, column_params = self.process_lhs(compiler, connection)
        ids, ids_params = self.process_rhs(compiler, connection)
        return f"{column} = ANY(ARRAY{ids})", (*column_params, *ids_params)
