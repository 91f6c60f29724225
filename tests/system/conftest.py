import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.probe import probe_server
from tests.servers import run_cardinal


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.system)


@pytest.fixture(scope="session")
def shared_probe(django_db_setup, tmp_path_factory):
    with probe_server(tmp_path_factory.mktemp("probe") / "data") as server:
        yield server


@pytest.fixture
def probe(shared_probe, transactional_db):
    return shared_probe


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated") / "data"
    result = run_cardinal(folder, "migrate")
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture
def folder(migrated_folder, tmp_path):
    """The data folder of an empty SQLite site."""
    return shutil.copytree(migrated_folder, tmp_path / "data")


@pytest.fixture
def empty_postgresql(transactional_db):
    """The address of a new database beside the test run's."""
    if connection.vendor != "postgresql":
        pytest.skip("Needs DATABASE_URL.")
    name = f"{connection.settings_dict['NAME']}_spare"
    with connection.cursor() as cursor:
        cursor.execute(f'DROP DATABASE IF EXISTS "{name}"')
        cursor.execute(f'CREATE DATABASE "{name}"')
        url = urlsplit(os.environ["DATABASE_URL"])
        yield f"{url.scheme}://{url.netloc}/{name}?{url.query}"
        cursor.execute(f'DROP DATABASE "{name}" WITH (FORCE)')
