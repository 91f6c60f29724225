from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from classroom.hosting import configuration


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("https://Math.Example.org/", "https://math.example.org"),
        ("https://math.example.org:443", "https://math.example.org"),
        ("http://math.example.org:8080", "http://math.example.org:8080"),
        ("", ""),
    ],
)
def test_the_public_url_is_spelled_as_browsers_spell_it(text, origin):
    assert configuration.public_url(text) == origin


@pytest.mark.parametrize(
    "text",
    [
        "example.org",
        "ftp://example.org",
        "https://",
        "https://example.org/math",
        "https://me@example.org",
        "https://example.org:port",
        "https://[",
    ],
)
def test_a_bad_public_url_is_named(text):
    with pytest.raises(ImproperlyConfigured, match="CARDINAL_PUBLIC_URL"):
        configuration.public_url(text)


@pytest.mark.parametrize(
    "url", ["mysql://me:secret@example.org/db", "postgresql://me:secret@example.org:port/db"]
)
def test_a_bad_database_url_is_named_but_not_quoted(url, tmp_path):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        configuration.database(url, tmp_path)
    assert "secret" not in str(refusal.value)


def test_a_bad_number_is_named(monkeypatch):
    monkeypatch.setenv("CARDINAL_BACKUPS_KEPT", "-1")
    with pytest.raises(ImproperlyConfigured, match="CARDINAL_BACKUPS_KEPT"):
        configuration.whole_number("CARDINAL_BACKUPS_KEPT", 14)


def test_wal_is_used_only_where_its_corruption_is_fixed():
    assert all(map(configuration.wal_is_safe, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 54, 1)]))
    assert not any(map(configuration.wal_is_safe, [(3, 40, 1), (3, 45, 0), (3, 50, 6), (3, 51, 2)]))


def test_sqlite_is_set_to_lose_nothing_and_to_erase_for_good(db, tmp_path):
    with closing(configuration.connect_to(tmp_path / "new")) as new, new.cursor() as cursor:
        journal = "wal" if configuration.wal_is_safe(new.Database.sqlite_version_info) else "delete"
        for pragma, value in {
            "synchronous": 2,
            "secure_delete": 1,
            "journal_mode": journal,
        }.items():
            assert cursor.execute(f"PRAGMA {pragma}").fetchone() == (value,)
        assert new.transaction_mode == "IMMEDIATE"


def test_the_static_address_changes_with_any_file(tmp_path):
    (tmp_path / "site.css").write_text("a")
    before = configuration.static_version(tmp_path)
    assert configuration.static_version(tmp_path) == before
    (tmp_path / "site.css").write_text("b")
    assert configuration.static_version(tmp_path) != before


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite compiles no queries.")
def test_postgresql_compiles_no_queries(db):
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        assert cursor.fetchone() == ("off",)
