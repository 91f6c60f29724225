"""Chromium against the real server.

A test builds its data with the ORM, and then `visit(user)` gives it a signed-in page. Wait with
`expect(...)`: `wait_for_function` needs eval, which the site's policy forbids.
"""

import os
import re
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.servers import Server

# The headless shell comes first: it opens a context in a fraction of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMEBOOK = {"width": 1366, "height": 768}
PATIENCE_MS = 15_000
_ELSEWHERE = re.compile(r"^https?://(?!(localhost|127\.0\.0\.1):\d+/)")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    # Playwright keeps an event loop running in this thread. Django takes that for async code, and
    # keeps separate connections for it, so each set is closed before the other takes over.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        candidates = (*BROWSERS, playwright.chromium.executable_path)
        path = next(filter(None, map(shutil.which, candidates)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture(scope="session")
def site(django_db_setup, tmp_path_factory):
    """One two-worker `serve` on the test database. `site.url` is its address."""
    with Server.on_test_database(tmp_path_factory.mktemp("site") / "data") as server:
        yield server


@pytest.fixture
def problems():
    """What went wrong in the test's pages. A test that causes some on purpose removes them."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def visit(chromium, site, transactional_db, problems):
    """`visit(user=None, **context_options)` is a blank page on a device of its own."""
    contexts = []
    earlier = len(site.log)

    def visit(user=None, **options):
        # Every click would wait for animations, which a machine with no GPU draws slowly.
        defaults = {"base_url": site.url, "viewport": CHROMEBOOK, "reduced_motion": "reduce"}
        options = defaults | options
        context = chromium.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        _watch(context, options["base_url"], problems)
        if user is not None:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": options["base_url"]}
            context.add_cookies([cookie])
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    print(site.log[earlier:], end="")  # Shown if the test fails.


@pytest.fixture
def on_loopback(visit, problems):
    """As `visit`, but its pages may go to a peer on this machine, and reach nothing else."""

    def open_page(user=None):
        page = visit(user)
        page.context.route(_ELSEWHERE, lambda route: route.abort())
        return page

    yield open_page
    problems[:] = [each for each in problems if "another origin: http://localhost:" not in each]


def _watch(context, origin, problems):
    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def on_request(request):
        if not request.url.startswith((f"{origin}/", "data:", "blob:")):
            problems.append(f"A request to another origin: {request.url}")

    def on_response(response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            problems.append(f"{response.status} from {response.url}")

    context.on("weberror", lambda event: problems.append(event.error.stack or event.error.message))
    context.on("console", on_console)
    context.on("request", on_request)
    context.on("response", on_response)
