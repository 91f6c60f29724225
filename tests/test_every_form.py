"""Every form of the site can be sent twice, or late. A new route is covered by `routes.py`."""

import re
from copy import deepcopy
from pathlib import Path

import pytest
from django import forms
from django.conf import settings
from django.db import connection, transaction

from classroom.common.double_clicks import STAMP
from classroom.common.forms import EditForm
from tests.routes import routes
from tests.world import WRITE, World

pytestmark = pytest.mark.slow

# Routes that answer with a page, and what their second send may write to.
MAY_WRITE_AGAIN = {
    # Signs of life, which only ever say "now".
    "tables:working": {"tables_seat"},
    "tables:away": {"tables_seat", "tables_topic"},
    # A link is shown once and never stored. The first, which nobody has seen, runs out unused.
    "people:invite": {"people_link"},
    "people:reset-link": {"people_link"},
}
# Model forms whose last press should win, as on a remote control.
NEVER_STALE = {"ProjectorForm"}

TWICE = """
A second send must change nothing and land where the first did. End the view with a redirect once
it has acted, and classroom/common/double_clicks.py does the rest. A view that has to answer with a
page runs twice, so it must write only what is not yet so. If writing again is harmless and meant,
say why in MAY_WRITE_AGAIN."""
LATE = """
A form that was left open must not undo newer changes. Extend classroom.common.forms.EditForm
in place of ModelForm. Render it with {{ form }}, or else put
{{ form.non_field_errors }}{{ form.seen }} inside the <form>."""


@pytest.fixture
def world(db):
    return World()


def send(client, route):
    """The response, and the tables that it wrote to."""
    written = set()

    def note_writes(execute, sql, *args):
        written.update(WRITE.findall(sql))
        return execute(sql, *args)

    with connection.execute_wrapper(note_writes):
        response = client.post(route.path, route.form | {STAMP: "one"}, query_params=route.query)
    return response, written - {"people_receipt", "people_tally"}


def faults_when_sent_twice(client, route):
    cookies = deepcopy(client.cookies)
    first, acted = send(client, route)
    # The second click leaves either after the first one's cookies have come, or before.
    for jar in (client.cookies, deepcopy(cookies)) if acted else ():
        client.cookies = jar
        second, written = send(client, route)
        if written := written - MAY_WRITE_AGAIN.get(route.name, set()):
            yield f"writes again to {sorted(written)}"
        ends = [(each.status_code, each.get("Location")) for each in (first, second)]
        if ends[0] != ends[1]:
            yield f"answers {ends[0]} and then {ends[1]}"
    client.cookies = cookies


def test_a_second_send_changes_nothing_and_lands_where_the_first_did(world):
    found = set()
    for route in routes(world):
        for who in route.admits[:1]:
            with transaction.atomic():
                faults = faults_when_sent_twice(world.clients[who], route)
                found |= {f"{route.name} {fault}" for fault in faults}
                transaction.set_rollback(True)
    assert not found, "\n".join([*sorted(found), TWICE])


def given_to_templates(page):
    contexts = page.context if isinstance(page.context, list) else [page.context]
    return [each for context in contexts if context for each in context.flatten().values()]


def test_every_page_that_edits_something_notices_newer_changes(world):
    found, checked = set(), set()
    for route in routes(world):
        if not (route.form and route.admits):
            continue
        page = world.visit(route.admits[0], "GET", route.path, route.query)
        for value in given_to_templates(page):
            name = type(value).__name__
            if isinstance(value, forms.ModelForm) and value.instance.pk and name not in NEVER_STALE:
                checked.add(route.name)
                if not (isinstance(value, EditForm) and value.seen() in page.text):
                    found.add(f"{route.name} shows {name}")
    assert not found, "\n".join([*sorted(found), LATE])
    assert {"people:student", "assignments:edit", "admin:people_teacher_change"} <= checked


def test_only_the_table_posts_without_a_stamp():
    templates = [*settings.ASSETS_DIR.glob("templates/**/*.html")]
    templates += Path(settings.PACKAGE_DIR).rglob("*.html")
    bare = {each.name for each in templates if re.search(r"{{ *csrf_token", each.read_text())}
    assert bare == {"table.html"}, "Write {% csrf_token %}, which also stamps the form."
