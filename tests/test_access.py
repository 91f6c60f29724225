"""Every route, tried by everyone, with GET and with POST. tests/routes.py says who may get in."""

import pytest

from tests.routes import ANYONE, route_names, routes
from tests.world import PEOPLE, World

pytestmark = pytest.mark.slow

# The admin's unnamed routes only redirect to a named one, or answer 404.
UNNAMED = {"admin:<path:object_id>/", "admin:(?P<url>.*)$"}
# What a GET may write: counts of class codes tried, a reset link's token, and the health check's
# update of no rows.
BOOKKEEPING = {"people_tally", "django_session", "django_migrations"}

# Long words, since the pages are full of random tokens that can spell a short one.
ONE_CHILDS_OWN = ["Quillfeather", "Identified"]
TEACHERS_OWN = ["Commented", "Noted", "Owlets", "Annexed", "Offered", "Departed"]
OF_THE_CLASS = ["Roomful", "Adalind", "Benedikt", "Cleophas", "Homeworked", "Unplayed"]
ALSO_TOLD = {
    "substitute": [*OF_THE_CLASS, "Quillfeather"],
    "family": ["Roomful", "Adalind", "Quillfeather"],
    "specialist": ["Roomful", "Adalind", "Quillfeather", "Noted"],
    "leader": ["Roomful", "Annexed"],
}


@pytest.fixture
def world(db):
    return World()


def hidden_from(world, who):
    """What no page may tell this person, even one that lets them in."""
    if who == "owner":
        return ["Zedekiah", "Room 2", world.outsider.badge]
    words = [*TEACHERS_OWN, world.student.badge, world.student.passphrase, world.table.seed]
    words += [world.family_link.token, world.substitute_link.token]
    if who != "student":
        words += ONE_CHILDS_OWN
    if who not in ("student", "classmate"):
        words += OF_THE_CLASS
    if who == "substitute":
        words += [">Score<", "Zedekiah", "Room 2"]
    if who in ("leader", "specialist"):
        words += ["Zedekiah", world.school_class.code, world.school_class.spaced_code]
    return [word for word in words if word not in ALSO_TOLD.get(who, ())]


def turned_away(response):
    to = response.get("Location", "").partition("?")[0]
    return response.status_code == 404 or to in ("/", "/teach/sign-in/", "/admin/login/")


def wrong_method(response):
    """The admin's read-only pages answer a POST with 403."""
    return response.status_code in (403, 405)


def faults(world, who, route):
    responses = {method: route.send(world, who, method) for method in ("GET", "POST")}
    if who in route.admits and all(map(wrong_method, responses.values())):
        yield "takes neither method"
    for method, response in responses.items():
        said = response.content.decode(errors="replace")
        if told := [word for word in hidden_from(world, who) if word in said]:
            yield f"{method} tells {told}"
        if method == "GET" and response.written - BOOKKEEPING:
            yield f"GET writes to {response.written}"
        if response.status_code >= 500:
            yield f"{method} fails"
        elif who not in route.admits:
            if not (turned_away(response) or wrong_method(response)):
                yield f"{method} lets them in, with {response.status_code}"
            if response.written:
                yield f"{method} lets them write to {response.written}"
        elif response.status_code == 404 or (turned_away(response) and route.admits != ANYONE):
            yield f"{method} keeps them out"


def test_every_route_has_a_row(world):
    assert {route.name for route in routes(world)} == set(route_names()) - UNNAMED


def test_people_get_in_only_where_they_belong(world):
    found = [
        f"{route.name}, {who}: {fault}"
        for route in routes(world)
        for who in PEOPLE
        for fault in faults(world, who, route)
    ]
    assert not found, "\n".join(found)

    erasing = world.visit("owner", "POST", f"/teach/students/{world.student.pk}/delete/")
    assert {"people_student", "tables_seat", "tables_topic"} <= erasing.written, "writes go unseen"


def test_the_admins_unnamed_routes_lead_nowhere_new(world):
    for who in PEOPLE[1:]:
        for path in (f"reports/gamescore/{world.seat.pk}/", "people/student/", "r/1/1/"):
            response = world.visit(who, "GET", f"/admin/{path}", follow=True)
            assert response.status_code == 404 or response.resolver_match.url_name == "sign-in"
