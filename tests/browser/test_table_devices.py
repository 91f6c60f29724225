"""The table on the devices and networks that schools have."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.proxy import proxy_to
from tests.browser.table_page import ByTouch, TablePage
from tests.browser.test_live_region import SET_HIDDEN, expect_transport
from tests.playing import choose_move, move, open_game, person


@pytest.fixture
def proxy(site):
    with proxy_to(site) as proxy:
        yield proxy


@pytest.fixture
def seat(proxy, visit, student, classmate):
    table = open_game("beat-the-dealer", [person(student), person(classmate)], rounds=1)
    page = visit(student.user, base_url=proxy.url)
    page.clock.install()
    return TablePage(page, table)


def partner_plays(table):
    while 1 in table.engine.waiting_on(table.position):
        move(table, 1, choose_move(table, 1))
        table.reload()


def test_a_game_goes_on_through_a_proxy_that_buffers_streams(seat, proxy):
    proxy.holds_streams = True
    seat.open().page.clock.fast_forward(4000)
    expect_transport(seat.page, "polling")

    while seat.seat.awaited:
        seat.make_best_move()
    partner_plays(seat.table)

    expect(seat.page.locator(".outcome")).to_be_visible()
    expect(seat.page.locator("#live-notice")).to_be_empty()


@pytest.mark.parametrize("page_is_told", [True, False], ids=["a tablet", "a closed lid"])
def test_a_device_that_sleeps_catches_up_and_keeps_the_work(page_is_told, seat, proxy):
    page = seat.open().page
    expect_transport(page, "stream")
    first, second = seat.view.hand
    seat.choose_step(first.code, "+", second.code)
    seat.enter("#answer", str(first.value + second.value))

    proxy.holds_streams = True  # The connection dies, and nobody hangs up.
    if page_is_told:
        page.evaluate(SET_HIDDEN, True)
    partner_plays(seat.table)
    expect(page.locator(".seat.awaited")).to_have_count(2)
    proxy.holds_streams = False
    page.clock.fast_forward("10:00")
    if page_is_told:
        page.evaluate(SET_HIDDEN, False)

    expect(page.locator(".seat.awaited")).to_have_count(1)
    expect_transport(page, "stream")
    seat.send("#check")
    assert seat.seat.answers_right == 1


def test_touch_alone_can_answer_where_newer_features_are_missing(visit, student):
    def without_new_css(route):
        css = route.fetch().text().replace("(scripting", "(unknown").replace(":has(", ":unknown(")
        route.fulfill(body=css, content_type="text/css")

    page = visit(student.user, has_touch=True, viewport={"width": 360, "height": 640})
    page.route("**/*.css", without_new_css)
    page.add_init_script("""
        delete window.BroadcastChannel;
        delete Array.prototype.findLast;
        delete SubmitEvent.prototype.submitter;""")
    seat = ByTouch(page, open_game("quad", [person(student)], deal=([6, 2], 8))).open()
    six, two = (piece.id for piece in seat.view.workspace.pieces)

    seat.choose_step(six, "-", two)
    seat.press("[data-erase]")
    expect(page.locator(".slots")).to_have_text("6−")
    seat.press("#undo")
    seat.make_best_move()

    assert seat.seat.score == 100


@pytest.mark.parametrize(
    "older",
    [
        "delete AbortSignal.prototype.throwIfAborted",
        "delete window.TransformStream",
        "CSS.supports = () => false",
    ],
    ids=["Chrome 99", "Firefox 101", "Safari 14"],
)
def test_an_older_browser_is_told_so(older, visit):
    page = visit()
    page.goto("/")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.add_init_script(older)
    page.reload()

    expect(page.get_by_role("alert")).to_contain_text("This browser is too old for Cardinal.")
    assert_accessible(page)
