"""An upgrade, or a first start, happens whole or not at all."""

import signal
import sqlite3
import time
import zipfile
from contextlib import closing

import pytest
from django.core.files import locks
from django.db import connection

from tests.servers import Server, run_cardinal
from tests.system.saved_site import FOLDER
from tests.system.sites import backups, sql_in_backup

OLD_SITE = FOLDER / "1.0.0.zip"
COPY_TO_POSTGRESQL = """
from django.conf import settings
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.migrations.executor import MigrationExecutor
from classroom.hosting import configuration
from classroom.hosting.backups import postgresql

site = connections["default"]
file = configuration.connect_to(settings.DATA_DIR / "cardinal.sqlite3")
latest = file.cursor().execute("SELECT app, MAX(name) FROM django_migrations GROUP BY app")
models = postgresql._stored_models(MigrationExecutor(site).migrate(latest.fetchall()).apps)
with transaction.atomic():
    postgresql._replace_rows(models, source=file, target=site)
    for statement in site.ops.sequence_reset_sql(no_style(), models):
        site.cursor().execute(statement)
"""
SERVE_UNTIL_KILLED = """
import os, signal
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_save

def kill(instance, **kwargs):
    if (instance.app, instance.name[:4]) == ("tables", "0007"):
        os.kill(os.getpid(), signal.SIGKILL)

post_save.connect(kill, MigrationRecorder.Migration)
call_command("serve", port=0)
"""


@pytest.fixture
def database(request, transactional_db):
    """The variables for a new database of the test run's kind."""
    if connection.vendor == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("empty_postgresql")}


def serve_until_killed(folder, database):
    result = run_cardinal(folder, "shell", "--command", SERVE_UNTIL_KILLED, **database)
    assert result.returncode == -signal.SIGKILL, result.stderr


@pytest.fixture
def old_site(tmp_path):
    folder = tmp_path / "data"
    with zipfile.ZipFile(OLD_SITE) as archive:
        archive.extractall(folder)
    (folder / "database.sqlite3").rename(folder / "cardinal.sqlite3")
    return folder


@pytest.mark.parametrize("command", ["serve --port 0", "migrate"])
def test_a_site_is_not_upgraded_under_a_server_that_still_runs(old_site, command):
    with (old_site / "site.lock").open("a+b") as lock:
        locks.lock(lock, locks.LOCK_SH)  # As every release's server does.
        result = run_cardinal(old_site, *command.split())
    assert result.returncode == 1
    assert "An older release is still running" in result.stderr
    assert not backups(old_site, "before-upgrade.zip")


def test_an_upgrade_checks_for_room_before_it_begins(old_site):
    free = 2 * (old_site / "cardinal.sqlite3").stat().st_size
    script = (
        "import shutil, types; from django.core.management import call_command\n"
        f"shutil.disk_usage = lambda path: types.SimpleNamespace(free={free})\n"
        "call_command('serve', port=0)"
    )
    result = run_cardinal(old_site, "shell", "--command", script)
    assert "There is no room to upgrade" in result.stderr
    assert not backups(old_site, "before-upgrade.zip")


def test_an_upgrade_that_would_leave_a_row_pointing_at_nothing_is_undone(old_site):
    with closing(sqlite3.connect(old_site / "cardinal.sqlite3")) as database, database:
        database.execute("UPDATE tables_turn SET seat_id = -1 WHERE id = 1")
    script = "from classroom.hosting import schema; schema.migrate()"
    assert "invalid foreign key" in run_cardinal(old_site, "shell", "--command", script).stderr
    script = "from classroom.hosting import schema; print('behind:', schema.is_behind())"
    assert "behind: True" in run_cardinal(old_site, "shell", "--command", script).stdout


def test_every_backup_before_a_killed_upgrade_is_the_old_site(database, old_site):
    folder = old_site
    if database:
        result = run_cardinal(folder, "shell", "--command", COPY_TO_POSTGRESQL, **database)
        assert result.returncode == 0, result.stderr

    serve_until_killed(folder, database)
    time.sleep(1)  # A backup is named for the second in which it is made.
    with Server(folder, workers=1, **database) as server:
        assert server.request("/healthz").status == 200
        assert f"The site as it was is in {folder / 'backups'}" in server.log
    counts = "SELECT COUNT(*) FROM django_migrations UNION ALL SELECT COUNT(*) FROM tables_turn"
    saved = [sql_in_backup(backup, counts) for backup in backups(folder, "before-upgrade.zip")]
    assert saved == [sql_in_backup(OLD_SITE, counts)] * 2


def test_a_first_start_that_was_killed_starts_afresh(database, tmp_path):
    folder = tmp_path / "data"
    serve_until_killed(folder, database)
    with Server(folder, workers=1, **database) as server:
        assert "To create the first teacher" in server.log
    assert not backups(folder, "before-upgrade.zip")
