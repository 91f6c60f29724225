"""The sample school takes seconds to play, so one run of `demo` is made to show everything."""

import re

from playwright.sync_api import expect

from tests.servers import CARDINAL, Server


def test_the_demo_prints_sign_ins_that_work_and_leaves_nothing_behind(visit, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    real_site = tmp_path / "data"
    command = (*CARDINAL, "demo")
    with Server(real_site, workers=None, command=command, TMPDIR=str(temporary)) as demo:
        printed = dict(re.findall(r"^  ([\w ]+): +(.+)$", demo.log, re.MULTILINE))

        teacher = visit(base_url=demo.url)
        teacher.goto(re.search(r"teacher, open http://localhost:\d+(\S+)", demo.log)[1])
        teacher.get_by_label("Username").fill(printed["Username"])
        teacher.get_by_label("Password").fill(printed["Password"])
        teacher.get_by_role("button", name="Sign in").click()
        expect(teacher.get_by_text("Sample class").first).to_be_visible()
        teacher.goto("/teach/classes/1/assignments/")
        teacher.get_by_role("link", name="Beat the Dealer: Add and subtract").click()
        expect(teacher.get_by_role("row", name="Ben Sample")).to_contain_text("1 of 1")
        expect(teacher.get_by_role("row", name="Gus Sample")).to_contain_text("Late")
        expect(teacher.get_by_role("row", name="Quinn Sample")).to_contain_text("Not started")

        child = visit(base_url=demo.url)
        child.goto(f"/join/{printed['Class code'].replace(' ', '')}/")
        child.get_by_role("link", name=printed["Name"], exact=True).click()
        child.wait_for_url("**/sign-in/*/")
        for picture in printed["Pictures"].split(", "):
            child.get_by_role("button", name=picture, exact=True).click()
        expect(child.get_by_role("heading", name="Hi, Ana!")).to_be_visible()
        expect(child.get_by_role("img", name="Games played: 1 of 2")).to_be_visible()

        assert demo.stop() == 0
    assert not real_site.exists()
    assert not list(temporary.iterdir())
