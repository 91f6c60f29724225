"""From an empty Connections page to a score in the platform's gradebook, across an outage."""

from playwright.sync_api import expect

from classroom.assignments.standings import standing
from games.tables.scores import rounded
from tests.browser.axe import assert_accessible
from tests.browser.lti_pages import launch_and_play, link_and_choose, save_roster, set_up
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.assignments.making import make_assignment
from tests.classroom.integrations.lti.making import shared_peer
from tests.classroom.integrations.lti.peer import HANG_UP
from tests.servers import wait_for


def test_a_score_reaches_the_platform_after_an_outage_and_a_restart(on_loopback, site):
    peer = shared_peer()
    peer.tool_url = site.url
    for name in "Ada", "Ben", "Cleo":
        peer.add_learner(name.lower(), name)
    teacher = make_teacher("Sample Teacher", is_administrator=True)
    room = make_class(teacher)
    ada, assignment = make_student(room, "Ada"), make_assignment(room, title="Friday")

    desk = on_loopback(teacher.user)
    set_up(desk, peer.settings)
    desk.goto(f"{peer.url}/course/teacher/choose")
    tab = link_and_choose(desk, "Friday")
    expect(desk.frame_locator("iframe").get_by_text("Added Friday")).to_be_visible()
    save_roster(tab)
    assert [student.given_name for student in room.students.all()] == ["Ada", "Ben", "Cleo"]

    child = on_loopback()
    child.goto(f"{peer.url}/open/ben/menu")
    expect(child.get_by_role("heading", name="Hi, Ben!")).to_be_visible()
    peer.objections["ada"] = HANG_UP
    child.goto(f"{peer.url}/course/ada/0")
    launch_and_play(child)

    wait_for(lambda: room.lti_course.waiting.filter(column__course__failures__gt=0).exists(), 30)
    tab.get_by_role("link", name="Progress").click()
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
