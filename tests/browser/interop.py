"""`make interop`: deep linking, the roster, a launch and scores, against Open edX's platform."""

import json
import subprocess
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from classroom.assignments.standings import standing
from games.tables.scores import rounded
from tests.browser.lti_pages import launch_and_play, link_and_choose, open_link, save_roster, set_up
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.assignments.making import make_assignment
from tests.servers import ROOT, environment, free_port, wait_for


@pytest.fixture
def open_edx(site, tmp_path):
    """Its address. While `tmp_path / "down"` exists, it takes no scores."""
    port = free_port()
    program = [ROOT / ".venv/open-edx/bin/python", ROOT / "tests/interop/open_edx.py"]
    command = [*program, tmp_path, str(port), site.url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(tmp_path)) as process:
        try:
            assert process.stdout.readline() == b"Ready\n"
            yield f"http://localhost:{port}"
        finally:
            process.kill()


def test_the_four_flows(on_loopback, open_edx, tmp_path):
    def read(path):
        with urlopen(f"{open_edx}/{path}") as response:
            return json.load(response)

    teacher = make_teacher("Sample Teacher", is_administrator=True)
    room = make_class(teacher)
    ada, assignment = make_student(room, "Ada"), make_assignment(room, title="Friday")

    desk = on_loopback(teacher.user)
    set_up(desk, read("registration"))
    desk.goto(f"{open_edx}/course/teacher/choose")
    tab = link_and_choose(desk, "Friday")
    expect(desk.frame_locator("iframe").get_by_text("successfully saved")).to_be_visible()
    desk.goto(f"{open_edx}/course/teacher/link")
    save_roster(open_link(desk))
    assert [each.given_name for each in room.students.all()] == ["Ada", "Ben", "Cleo"]

    (tmp_path / "down").touch()
    child = on_loopback()
    child.goto(f"{open_edx}/course/ada/link")
    launch_and_play(child)
    wait_for(lambda: room.lti_course.waiting.filter(column__course__failures__gt=0).exists(), 30)
    assert read("gradebook") == {}
    (tmp_path / "down").unlink()
    earned = rounded(standing(assignment, ada).score)
    wait_for(lambda: read("gradebook") == {"ada": earned / 100}, 60)

    tab.goto(f"/teach/assignments/{assignment.pk}/adjust/{ada.pk}/")
    tab.fill("[name=score]", "37")
    tab.fill("[name=comment]", "Done on paper")
    tab.get_by_role("button", name="Save").click()
    wait_for(lambda: read("gradebook") == {"ada": 0.37}, 60)
