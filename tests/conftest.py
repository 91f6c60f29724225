from fnmatch import fnmatch
from random import Random
from types import SimpleNamespace

import pytest
from django.template import Context
from django.template.backends import jinja2
from django.test.signals import template_rendered
from hypothesis import settings

pytest_plugins = ["tests.cast"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Where SQLite and PostgreSQL can differ, beside the tests that use real transactions.
DATABASE_BOUND = (
    "browser/test_live_*",
    "browser/test_table_together.py::*[[]Quad]",
    "classroom/hosting/*",
    "classroom/reports/test_*",
    "games/live/*",
    "games/tables/test_packing.py*",
    "games/tables/test_play.py*",
    "games/tables/test_prepared.py*",
    "system/test_backups.py::*postgresql*",
    "system/test_district.py*",
    "system/test_play.py*",
    "system/test_requests.py::*failed_write*",
    "system/test_saved_sites.py*",
    "system/test_serve.py::*postgresql*",
    "system/test_streams.py*",
    "test_access.py*",  # It opens every page, and so makes every page's queries.
    "test_bad_input.py::*[[]absurd]",
    "test_bad_input.py::*[[]nul]",
    "test_erasing.py*",
    "*/test_deleting.py*",
    "*migration*",
)
# Less these, which are about SQLite's own file, or about which backup files are kept.
SAME_ON_BOTH = (
    "classroom/hosting/test_chores.py::*backup*",
    "classroom/hosting/*::*backup_replaces*",
    "classroom/hosting/test_shrinking.py*",
    "system/test_backups.py::*damage*",
    "system/test_backups.py::*emptied*",
)


@pytest.fixture(scope="session", autouse=True)
def _jinja_contexts():
    """The test client learns `response.context` from a signal that Jinja2 does not send."""
    render = jinja2.Template.render

    def announce(self, context=None, request=None):
        template_rendered.send(self, template=self.template, context=Context(context))
        return render(self, context, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Template, "render", announce)
        yield


@pytest.fixture(autouse=True)
def _same_deals_every_run(request, monkeypatch):
    """Each game still gets a shuffle of its own. A server that a test starts shuffles for real."""
    chance = Random(request.node.name)
    seeds = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("games.tables.play.secrets", seeds)
    monkeypatch.setattr("classroom.practice.session.Random", lambda: chance)
    monkeypatch.setattr("classroom.activities.rally.playing.Random", lambda: chance)
    monkeypatch.setattr("classroom.activities.rally.models.secrets", seeds)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.nodeid.removeprefix("tests/")
        is_bound = _is_among(name, DATABASE_BOUND) or _uses_transactions(item)
        if is_bound and not _is_among(name, SAME_ON_BOTH):
            item.add_marker(pytest.mark.database)
        if _uses_transactions(item):
            item.add_marker(pytest.mark.slow)


def _is_among(name, patterns):
    return any(fnmatch(name, pattern) for pattern in patterns)


def _uses_transactions(item):
    marked = any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
    return (marked or "transactional_db" in item.fixturenames) and "site" not in item.fixturenames
