"""What typing, old bookmarks and stale pages send, on every route. Nothing may answer 500."""

import csv
import io
import re
import zipfile
from dataclasses import replace

import pytest
from django import forms
from django.urls import NoReverseMatch, Resolver404, resolve

from classroom.activities.talks.running import end_talk
from classroom.common.ids import IdChoiceField
from classroom.people import enrollment
from tests.cast import client_for
from tests.games.tables.posting import HTMX
from tests.routes import routes
from tests.world import World

pytestmark = pytest.mark.slow

ABSURD = 10**30
# A superscript two is a digit to `str.isdigit`, and no number to `int`.
NONSENSE = {"missing": [], "word": "²", "negative": -1, "absurd": ABSURD, "nul": "1\0"}


@pytest.fixture
def world(db):
    world = World()
    # So that the page for a child's secret is reached.
    world.clients["stranger"].get(f"/join/{world.school_class.code}/")
    return world


def usable(world):
    return [route for route in routes(world) if route.admits]


def assert_none_fails(world, requests):
    found = []
    for route, method in requests:
        response = route.send(world, route.admits[0], method)
        if response.status_code >= 500:
            found.append(f"{method} {route}: {response.exc_info}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("value", NONSENSE.values(), ids=NONSENSE)
def test_nonsense_in_any_one_field(world, value):
    def requests():
        for route in usable(world):
            for name in route.form:
                yield replace(route, form=route.form | {name: value}), "POST"
            for name in route.query:
                yield replace(route, query=route.query | {name: value}), "GET"

    assert_none_fails(world, requests())


@pytest.mark.parametrize("value", [ABSURD, "\0"], ids=["absurd", "nul"])
def test_nonsense_in_any_part_of_a_path_finds_nothing(world, value):
    for route in usable(world):
        for index in range(len(route.args)):
            wrong = replace(route, args=[*route.args[:index], value, *route.args[index + 1 :]])
            try:
                responses = [wrong.send(world, route.admits[0], each) for each in ("GET", "POST")]
            except NoReverseMatch:  # No route takes such a path.
                continue
            for response in responses:
                assert response.status_code < 500, wrong
                assert response.written <= {"people_tally"}, wrong


def test_an_absurd_id_is_refused_before_any_query(world):
    """`reverse` will not make such a path, so the test above does not send it."""
    for route in usable(world):
        for number in re.finditer(r"(?<=/)\d+(?=/)", route.path):
            path = f"{route.path[: number.start()]}{ABSURD}{route.path[number.end() :]}"
            if not route.name.startswith("admin:"):
                with pytest.raises(Resolver404):
                    resolve(path)
    assert world.visit("owner", "GET", f"/teach/students/{ABSURD}/manage/").status_code == 404


def test_every_choice_of_rows_bounds_its_ids():
    def subclasses(base):
        for subclass in base.__subclasses__():
            yield subclass
            yield from subclasses(subclass)

    resolve("/")  # Loads every view, and so every form.
    choices = {
        f"{form.__name__}.{name}": isinstance(field, IdChoiceField)
        for form in subclasses(forms.BaseForm)
        if form.__module__.startswith("classroom.")
        for name, field in form.base_fields.items()
        if isinstance(field, forms.ModelChoiceField)
    }
    assert "GroupForm.students" in choices
    assert [name for name, is_bounded in choices.items() if not is_bounded] == []


@pytest.mark.parametrize(
    "address", ["//example.invalid/", "https://example.invalid/", "/\\example.invalid", "nowhere"]
)
def test_next_leads_only_to_a_path_of_this_site(world, address):
    for route in usable(world):
        if "next" in route.form:
            response = replace(route, form=route.form | {"next": address}).send(
                world, route.admits[0], "POST"
            )
            assert response.url.startswith("/"), route.name
            assert "example" not in response.url, route.name


def archive_the_class(world):
    world.school_class.archive()


def delete_a_partner_and_end_the_lessons(world):
    enrollment.erase_student(world.partner)
    end_talk(world.school_class)
    world.school_class.lab.clear()
    world.school_class.groups.all().delete()


def move_the_student_and_delete_the_class(world):
    enrollment.move(world.student, world.second_class)
    enrollment.erase_class(world.school_class)
    world.student.refresh_from_db()
    world.clients["student"] = client_for(world.student)


@pytest.mark.parametrize(
    "change",
    [
        archive_the_class,
        delete_a_partner_and_end_the_lessons,
        move_the_student_and_delete_the_class,
    ],
)
def test_pages_left_open_while_things_changed(world, change):
    requests = [(route, method) for route in usable(world) for method in ("GET", "POST")]
    change(world)
    assert_none_fails(world, requests)


def test_names_stay_text_in_every_page_header_and_file(world):
    kinds = set()
    for route in usable(world):
        for method, headers in ("GET", {}), ("GET", HTMX), ("POST", {}):
            response = route.send(world, route.admits[0], method, headers=headers, follow=True)
            assert response.status_code < 500, route.name
            assert "<b>" not in str(response.headers), route.name
            kind = response.get("Content-Type", "").partition(";")[0].rpartition(".")[2]
            kinds.add(kind)
            if kind == "text/html":
                for sign in ("<b>O", '{0} "', "&amp;lt;", "&amp;#x27;"):
                    assert sign not in response.text, (route.name, method)
            elif kind == "text/csv":
                rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
                assert not [cell for row in rows for cell in row if cell.startswith("=")]
            elif kind == "sheet":
                sheet = zipfile.ZipFile(io.BytesIO(response.content)).read(
                    "xl/worksheets/sheet1.xml"
                )
                assert b"=1+1" in sheet
                assert b"<f>" not in sheet
    assert {"text/html", "text/csv", "sheet"} <= kinds
