import resource
import shutil
from contextlib import closing
from datetime import timedelta
from http import HTTPStatus

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from classroom.hosting import chores, health
from tests.cast import client_for, make_teacher
from tests.reading import words


def test_healthy_when_the_database_answers(client, db):
    assert client.get("/healthz").status_code == 200


def test_unavailable_when_it_does_not(client, db):
    def fail(*arguments):
        raise OperationalError("disk I/O error")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get("/healthz")
    assert response.status_code == 503
    assert response["Cache-Control"] == "no-store"


def test_not_healthy_when_it_takes_no_writes(client, transactional_db):
    read_only = {
        "sqlite": "PRAGMA query_only = on",
        "postgresql": "SET default_transaction_read_only = on",
    }
    with closing(connection), connection.cursor() as cursor:
        cursor.execute(read_only[connection.vendor])
        assert client.get("/healthz").status_code == HTTPStatus.TOO_EARLY


def test_unavailable_when_the_disk_is_all_but_full(client, db, data_dir, monkeypatch):
    usage = shutil.disk_usage(data_dir)._replace(free=100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "The disk is full.\n")
    desk = client_for(make_teacher("Administrator", is_administrator=True))
    assert "disk is full" in words(desk.get("/teach/"))


def test_a_disk_that_has_room_but_takes_no_writes_counts_as_full(data_dir):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        full = health.disk_is_full()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert full
    assert not health.disk_is_full()


def test_the_administrator_alone_sees_the_last_good_backup(data_dir, transactional_db, teacher):
    desk = client_for(make_teacher("Administrator", is_administrator=True))
    assert "No backup has been checked yet" in words(desk.get("/admin/"))
    chores.back_up()
    [backup] = data_dir.glob("backups/*")
    assert f"last good backup was made 0 minutes ago. {backup}" in words(desk.get("/admin/"))
    assert "backup" not in words(desk.get("/teach/"))
    assert "backup" not in words(client_for(teacher).get("/admin/"))


@pytest.mark.parametrize(
    ("trouble", "warning"),
    [
        ({"damaged": True}, "The database is damaged"),
        ({"failure": "No room."}, "The daily backup failed"),
        ({"last_good_at": timezone.now() - timedelta(days=2)}, "no backup for over a day"),
    ],
)
def test_the_administrator_is_warned_of_trouble(data_dir, teacher, trouble, warning):
    desk = client_for(make_teacher("Administrator", is_administrator=True))
    health.note(**trouble)
    for path in ("/teach/", "/admin/"):
        assert warning in words(desk.get(path))
        assert warning not in words(client_for(teacher).get(path))
