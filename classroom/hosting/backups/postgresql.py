"""Copying a site between PostgreSQL and the SQLite file in a backup."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from .. import configuration, schema

_ROWS_AT_ONCE = 2000


def copy_to(path: Path) -> None:
    """Copy the site's database to a new SQLite file, at whichever migration it has reached."""
    schema.refuse_newer("The database", "Back it up with that release.")
    site, file = connections["default"], configuration.connect_to(path)
    applied = schema.applied()
    with schema.as_default(file):
        executor = MigrationExecutor(file)
        graph = executor.loader.graph
        # Each app's last applied migration.
        latest = [
            key
            for key, node in graph.node_map.items()
            if key in applied
            and not any(child[0] == key[0] and child.key in applied for child in node.children)
        ]
        models = _stored_models(executor.migrate(latest).apps)
    with transaction.atomic(), site.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        with schema.as_default(file), transaction.atomic():
            _replace_rows(models, source=site, target=file)


def copy_from(path: Path) -> None:
    """Replace every row of the site's database with those of a fully migrated SQLite file."""
    schema.migrate()
    site, file = connections["default"], configuration.connect_to(path)
    models = _stored_models(apps)
    with closing(file), transaction.atomic(), site.cursor() as cursor:
        _replace_rows(models, source=file, target=site)
        for statement in site.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def has_other_users() -> bool:
    """Whether a server, perhaps on another machine, is connected."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = %s AND pid <> pg_backend_pid()",
            [configuration.APPLICATION_NAME],
        )
        return bool(cursor.fetchall())


def _stored_models(registry: Apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _replace_rows(
    models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Foreign keys are checked at the commit, so the tables can go in any order."""
    tables = [model._meta.db_table for model in models]
    with target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
    for model in models:
        _copy_table(model, source, target)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Plain inserts, since saving a model would stamp its auto_now fields afresh.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)}"
        f" ({', '.join(quote(field.column) for field in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
    )
    query = model._base_manager.order_by().values_list(*(field.attname for field in fields)).query
    compiler = query.get_compiler(connection=source)
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in compiler.results_iter(chunked_fetch=True, chunk_size=_ROWS_AT_ONCE)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
