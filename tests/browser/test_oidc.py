"""School sign-in, from setting it up to a child's game, against a real provider."""

import re

import pytest
from playwright.sync_api import expect

from tests import oidc_peer
from tests.cast import make_student, make_teacher
from tests.classroom.assignments.making import make_assignment


@pytest.fixture(scope="module")
def issuer(site):
    with oidc_peer.running(site.url) as issuer:
        yield issuer


@pytest.fixture
def device(visit, site, issuer, problems):
    """Like `visit`, but it may go to the provider, and cannot go anywhere else."""

    def device(user=None):
        page = visit(user)
        allowed = (f"{site.url}/", f"{issuer}/")
        page.context.route(lambda url: not url.startswith(allowed), lambda route: route.abort())
        return page

    yield device
    problems[:] = [text for text in problems if f"another origin: {issuer}/" not in text]


def at_the_provider(page, address):
    page.get_by_label("Address", exact=True).fill(address)
    page.get_by_role("button", name="Continue").click()


def test_an_administrator_sets_it_up_tests_it_and_signs_in_with_it(device, issuer, site):
    page = device(make_teacher("Head", is_administrator=True).user)
    page.goto("/teach/connections/")
    page.get_by_role("link", name="Another provider").click()
    expect(page.locator("#callback")).to_have_value(f"{site.url}/oidc/other/callback/")
    typed = {"name": "Sample School", "issuer": issuer, "domains": "school.example"}
    for name, value in (typed | oidc_peer.CLIENT).items():
        page.locator(f"#id_{name}").fill(value)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Test the connection").click()
    at_the_provider(page, "head@school.example")
    expect(page.get_by_text("The connection works")).to_be_visible()

    page.get_by_role("link", name="Password").click()
    page.get_by_role("button", name="Connect").click()
    at_the_provider(page, "head@school.example")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in with Sample School").click()
    at_the_provider(page, "head@school.example")
    expect(page.get_by_role("heading", name="Your classes")).to_be_visible()


def test_a_plain_link_leads_through_school_sign_in_to_the_game(
    device, issuer, teacher, school_class
):
    oidc_peer.make_provider(issuer)
    ada = make_student(school_class, "Ada", email="ada@school.example")
    assignment = make_assignment(school_class, opponents="computer")
    desk = device(teacher.user)
    desk.goto(f"/teach/assignments/{assignment.pk}/")

    page = device()
    page.goto(desk.get_by_label("Link for students").input_value())
    page.get_by_role("link", name="Sign in with Sample School").click()
    at_the_provider(page, "ada@school.example")

    expect(page).to_have_url(re.compile(r"/tables/\d+/$"))
    assert assignment.games.get().table.seating[0].player_id == ada.pk
