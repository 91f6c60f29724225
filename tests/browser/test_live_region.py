"""static/live/live.js, on a page with nothing else to it."""

import pytest
from playwright.sync_api import expect

from games import live
from games.tables.models import Topic
from tests.browser.axe import assert_accessible
from tests.probe import TOPIC, probe_server

PARTIAL = "**/probe/partial*"
STREAM = "**/live/stream*"
RECORD = """
    window.asked = [];
    addEventListener("htmx:beforeSend", (e) => asked.push(e.detail.pathInfo.finalRequestPath));
    for (const name of ["live:lost", "live:back"]) {
        document.addEventListener(name, () => (document.body.dataset.heard += ` ${name}`));
    }
"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    with probe_server(tmp_path_factory.mktemp("probe") / "data", workers=1) as server:
        yield server


@pytest.fixture
def page(visit):
    page = visit()
    page.add_init_script(RECORD)
    return page


def load(page, query="", transport="stream"):
    page.goto(f"/probe/page{query}")
    page.evaluate("document.body.dataset.heard = 'heard'")
    expect_transport(page, transport)


def expect_transport(page, transport):
    expect(page.locator("#live")).to_have_attribute("data-live-transport", transport)


def expect_revision(page, number):
    expect(page.locator("#revision")).to_have_text(str(number))


def expect_heard(page, events):
    expect(page.locator("body")).to_have_attribute("data-heard", f"heard {events}")


def hold(page, pattern, action):
    """Do something that makes the page send a request, and return that request's route."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    action()
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def test_anothers_move_arrives_by_stream_and_disturbs_nothing(page):
    load(page)
    page.click("summary")
    page.check("#ready")
    page.fill("#answer", "13")
    page.keyboard.press("ArrowLeft")
    live.touch(TOPIC)
    expect_revision(page, 1)
    page.keyboard.type("2")
    expect(page.locator("#answer")).to_have_value("123")
    expect(page.locator("#ready")).to_be_checked()
    assert page.evaluate("asked") == ["/probe/partial?keep=me&since=0"]


def test_ones_own_move_causes_no_refresh(page):
    load(page)
    move = hold(page, "**/probe/move", lambda: page.click("#move"))
    response = move.fetch()
    page.wait_for_timeout(200)  # The stream announces the move before its answer arrives.
    move.fulfill(response=response)
    expect_revision(page, 1)
    expect(page.locator("#move")).to_be_focused()
    live.touch(TOPIC)
    expect_revision(page, 2)
    assert page.evaluate("asked") == ["/probe/move", "/probe/partial?keep=me&since=1"]


def test_a_late_answer_never_takes_the_page_back(page):
    load(page)
    refresh = hold(page, PARTIAL, lambda: live.touch(TOPIC))
    stale = refresh.fetch()
    page.click("#move")
    expect_revision(page, 2)
    with page.expect_request_finished():
        refresh.fulfill(response=stale)
    page.wait_for_timeout(100)
    expect_revision(page, 2)
    assert len(page.evaluate("asked")) == 2


def test_a_move_during_a_tap_does_not_swallow_it(page):
    load(page)
    page.hover("#move")
    page.mouse.down()
    live.touch(TOPIC)
    page.wait_for_timeout(150)
    page.mouse.up()
    expect_revision(page, 2)


def test_a_board_gathers_changes_into_one_refresh(page):
    page.clock.install()
    load(page, "?every=60000")
    live.touch(TOPIC)
    expect_revision(page, 1)
    for _ in range(3):
        live.touch(TOPIC)
        page.wait_for_timeout(50)
    assert len(page.evaluate("asked")) == 1
    page.clock.fast_forward(60_000)
    expect_revision(page, 4)


def test_a_buffered_stream_falls_back_to_polling_and_is_tried_again(page):
    page.clock.install()
    hold(page, STREAM, lambda: load(page, transport="connecting"))
    live.touch(TOPIC)
    page.clock.fast_forward(4000)
    expect_transport(page, "polling")
    expect_revision(page, 1)
    page.clock.fast_forward(2000)
    expect_transport(page, "stream")


def test_a_refused_stream_falls_back_to_polling_with_no_notice(page):
    page.route(STREAM, lambda route: route.fulfill(status=429))
    load(page, transport="polling")
    live.touch(TOPIC)
    expect_revision(page, 1)
    expect(page.locator("#live-notice")).to_be_empty()


def test_a_page_with_no_stream_polls(page):
    load(page, "?no-stream", transport="polling")
    live.touch(TOPIC)
    expect_revision(page, 1)


def test_the_page_says_so_and_catches_up_across_a_restart(page, site):
    load(page)
    site.kill()
    try:
        expect(page.locator("#live-notice")).to_contain_text("No connection")
        assert_accessible(page)
        live.touch(TOPIC)
    finally:
        site.start()
    expect_revision(page, 1)
    expect(page.locator("#live-notice")).to_be_empty()
    expect_transport(page, "stream")
    expect_heard(page, "live:lost live:back")


def test_reported_trouble_lasts_until_the_server_answers(page):
    load(page)
    page.evaluate("document.dispatchEvent(new Event('live:trouble'))")
    expect_heard(page, "live:lost live:back")


def test_a_hidden_tab_rests_and_asks_once_when_shown(page):
    load(page)
    with page.expect_event("requestfailed", lambda request: "/live/stream" in request.url):
        page.evaluate(SET_HIDDEN, True)
    with page.expect_response(PARTIAL) as refresh:
        page.evaluate(SET_HIDDEN, False)
    assert refresh.value.status == 204
    live.touch(TOPIC)
    expect_revision(page, 1)


def test_a_tab_shown_after_another_sign_in_reloads(page):
    load(page)
    page.evaluate("document.cookie = `csrftoken=${'a'.repeat(32)}; path=/`")
    with page.expect_event("load"):
        page.evaluate(SET_HIDDEN, False)


@pytest.mark.parametrize(
    "answer", [{"status": 404}, {"status": 302, "headers": {"Location": "/healthz"}}]
)
def test_a_refresh_that_is_turned_away_reloads_the_page(page, answer):
    load(page)
    page.route(PARTIAL, lambda route: route.fulfill(**answer), times=1)
    with page.expect_event("load"):
        live.touch(TOPIC)
    expect_revision(page, 1)


def test_a_page_from_before_a_restore_reloads(page):
    for _ in range(5):
        live.touch(TOPIC)
    load(page)
    Topic.objects.update(revision=1)
    with page.expect_event("load"):
        page.click("#move")
    expect_revision(page, 2)
