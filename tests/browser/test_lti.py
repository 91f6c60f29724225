"""From an empty Connections page to a score in the platform's gradebook, across an outage."""

import re

import pytest
from playwright.sync_api import expect

from classroom.assignments.standings import standing
from games.tables.models import GameSession
from games.tables.scores import rounded
from tests.browser.axe import assert_accessible
from tests.browser.table_page import TablePage, play_to_the_end
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.assignments.making import make_assignment
from tests.classroom.integrations.lti.making import shared_peer
from tests.classroom.integrations.lti.peer import HANG_UP
from tests.servers import wait_for

_ELSEWHERE = re.compile(r"^https?://(?!(localhost|127\.0\.0\.1):\d+/)")


@pytest.fixture
def visit(visit, problems):
    """Its pages may go to a peer on this machine, and can reach nothing else."""

    def on_loopback(user=None):
        page = visit(user)
        page.context.route(_ELSEWHERE, lambda route: route.abort())
        return page

    yield on_loopback
    problems[:] = [each for each in problems if "another origin: http://localhost:" not in each]


def set_up(page, settings):
    page.goto("/teach/")
    page.get_by_role("link", name="Connections").click()
    page.get_by_role("link", name="Another platform").click()
    for name, value in settings.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Test the connection").click()
    expect(page.get_by_text(": working.")).to_have_count(3)


def link_and_choose(page, title):
    """The page shows the platform's dialog. Returns the tab in which the course was linked."""
    dialog = page.frame_locator("iframe")
    with page.context.expect_page() as opened:
        dialog.get_by_role("link", name="Link the course").click()
    tab = opened.value
    tab.get_by_label("Room 1").check()
    tab.get_by_role("button", name="Link", exact=True).click()
    tab.get_by_role("button", name="Save the roster").click()
    expect(tab.get_by_text("The roster has been saved.")).to_be_visible()
    dialog.get_by_role("button", name="I have linked it").click()
    dialog.get_by_role("button", name=f"Add {title}").click()
    return tab


def launch_and_play(page):
    """The page shows the link in a frame, which offers a window."""
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Play").click()
    opened.value.wait_for_url("**/tables/**")
    play_to_the_end(TablePage(opened.value, GameSession.objects.get()))


def test_a_score_reaches_the_platform_after_an_outage_and_a_restart(visit, site):
    peer = shared_peer()
    peer.tool_url = site.url
    for name in "Ada", "Ben", "Cleo":
        peer.add_learner(name.lower(), name)
    teacher = make_teacher("Sample Teacher", is_administrator=True)
    room = make_class(teacher)
    ada, assignment = make_student(room, "Ada"), make_assignment(room, title="Friday")

    desk = visit(teacher.user)
    set_up(desk, peer.settings)
    desk.goto(f"{peer.url}/course/teacher/choose")
    tab = link_and_choose(desk, "Friday")
    expect(desk.frame_locator("iframe").get_by_text("Added Friday")).to_be_visible()
    assert [each.given_name for each in room.students.all()] == ["Ada", "Ben", "Cleo"]

    child = visit()
    child.goto(f"{peer.url}/open/ben/menu")
    expect(child.get_by_role("heading", name="Hi, Ben!")).to_be_visible()
    peer.objections["ada"] = HANG_UP
    child.goto(f"{peer.url}/course/ada/0")
    launch_and_play(child)

    wait_for(lambda: room.lti_course.waiting.filter(column__course__failures__gt=0).exists(), 30)
    tab.get_by_role("link", name="Gradebook").click()
    tab.get_by_role("link", name="1 score has not reached Sample LMS").click()
    expect(tab.get_by_role("row", name="Ada Sample Friday")).to_be_visible()
    assert_accessible(tab)

    site.kill()
    peer.objections.clear()
    site.start()
    wait_for(peer.gradebook, 60)
    assert peer.gradebook() == {"ada": rounded(standing(assignment, ada).score)}
    wait_for(lambda: not room.lti_course.waiting.exists())
    tab.reload()
    expect(tab.get_by_text("No scores are waiting")).to_be_visible()
