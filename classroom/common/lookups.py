"""Lookups that make a report's query start from one class's rows, and not the school's."""

from typing import Any

from django.db import models
from django.db.models.lookups import In


def unindexed(column: str) -> models.Expression:
    """An id to filter on, which the database cannot start its search from."""
    return models.F(column) + 0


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
