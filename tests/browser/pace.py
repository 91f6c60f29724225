"""How fast a child can play, in Chromium: pytest tests/browser/pace.py -s

It is a benchmark, so it is not among the tests.
"""

import time
from statistics import median

from playwright.sync_api import expect

from tests.browser.hand import Hand
from tests.browser.test_skills import TappingPage
from tests.classroom.practice.making import turn_on
from tests.playing import computer, open_game, person

THOUGHT_MS, LAG_MS, SECONDS = 3000, 1000, 90
# From the key to the first frame after it, by which the next card has been drawn.
TIME_THE_NEXT_CARD = """
    window.waits = [];
    addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        const note = () => waits.push(performance.now() - event.timeStamp);
        requestAnimationFrame(() => setTimeout(note));
    }, true);
"""


def test_answers_a_minute_on_a_slow_network(visit, student):
    turn_on(student.school_class)
    page = visit(student.user, reduced_motion="no-preference")
    page.add_init_script(TIME_THE_NEXT_CARD)
    page.goto("/")
    page.click("#practice")
    expect(page.locator("#asked #answer")).to_be_focused()
    slow = {"offline": False, "latency": LAG_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)

    hand, answers, began = Hand(page), 0, time.monotonic()
    while time.monotonic() < began + SECONDS:
        page.wait_for_selector("#asked #answer:visible, #onward-war")
        if page.is_visible("#onward-war"):
            page.click("#onward-war")
            page.wait_for_selector("#asked #answer")
        page.wait_for_timeout(THOUGHT_MS)
        hand.play(1)
        answers += 1

    rate, waits = 60 * answers / (time.monotonic() - began), page.evaluate("waits")
    print(f"\n{rate:.1f} answers a minute, with the ends of hands")
    print(f"From Enter to the next card: median {median(waits):.0f} ms, most {max(waits):.0f} ms")
    assert rate >= 12
    assert max(waits) < 100


def test_taps_in_a_turn_of_quad(visit, student):
    table = open_game("quad", [person(student), computer()], skill="times-6-9", step=1)
    child = TappingPage(visit(student.user), table).open()
    assert len(child.view.table) == 3
    taps, press = [], child.press
    child.press = lambda selector: (taps.append(selector), press(selector))
    first, last = child.best_steps()
    child.choose(first)
    child.tap_in(first.result)
    child.choose(last)
    child.send(".target")

    others = [tap for tap in taps if "data-key" not in tap]
    print(f"\n{len(others)} taps other than digits")
    assert (child.seat.turn_count, len(others) <= 7) == (1, True)
