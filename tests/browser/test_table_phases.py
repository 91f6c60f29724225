"""Every phase of every game: accessible, and fitting the screens that schools have."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.scenes import SCENES

# What the browser's own bars leave of a Chromebook, of a tablet held each way, and of a phone.
WITHOUT_SCROLLING = [(1366, 620), (1024, 690), (768, 950), (360, 640)]
# A Chromebook at 200% zoom.
WITHOUT_SIDEWAYS_SCROLLING = [(683, 384)]

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, summary, textarea")]
    .filter((each) => each.checkVisibility() && !each.matches(".skip-link, [type=radio]"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 90))"""
OVERLAPS = """() => {
    const parts = document.querySelectorAll(`.table-header > *, .seat :is(.who > *, .badge,
        .dealer-button, .win-pile b), .target p, .piece, .steps li, .middle .button`);
    const boxes = [...parts].filter((each) => each.checkVisibility())
        .filter((each) => !each.closest(".who") || each.closest(".who").offsetWidth > 1)
        .map((each) => [each, each.getBoundingClientRect()]);
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 3;
    return boxes.flatMap(([one, a], index) => boxes.slice(index + 1)
        .filter(([other]) => one.closest(".stage") === other.closest(".stage"))
        .filter(([, b]) => shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
        .map(([other]) => `${one.innerText} / ${other.innerText}`));
}"""


def overflow(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    root = page.locator("html")
    assert root.evaluate(SMALL_TARGETS) == [], (width, height)
    assert root.evaluate(OVERLAPS) == [], (width, height)
    return root.evaluate("html => [html.scrollWidth > innerWidth, html.scrollHeight > innerHeight]")


@pytest.mark.parametrize("group", ["thirty_eight", "quad", "dealer", "quick", "table"])
def test_every_phase(group, visit, student, classmate):
    page = visit(student.user)
    names = [name for name in SCENES if name.startswith(group)]
    assert names

    for name in names:
        page.goto(SCENES[name](student, classmate).get_absolute_url())
        assert_accessible(page)
        for size in WITHOUT_SCROLLING:
            assert overflow(page, *size) == [False, False], (name, size)
        for size in WITHOUT_SIDEWAYS_SCROLLING:
            assert not overflow(page, *size)[0], (name, size)


def test_the_pages_around_a_game(visit, student, classmate, teacher):
    page = visit(student.user)
    for name in ("thirty_eight_over", "quad_over", "dealer_over"):
        table = SCENES[name](student, classmate)
        page.goto(table.get_absolute_url())
        page.get_by_role("button", name="How to play").click()
        expect(page.locator("#rules")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="Got it!").click()
        page.get_by_role("link", name="Look back").click()
        page.get_by_role("link", name="Next").click()
        expect(page.get_by_role("heading", name="Move 2 of")).to_be_visible()
        expect(page.get_by_role("link", name="Next")).to_be_focused()
        assert_accessible(page)
    page.goto("/how-to-play/quad/")
    assert_accessible(page)

    page.goto(SCENES["dealer_odds"](student, classmate).get_absolute_url())
    page.get_by_role("link", name="Would another card have helped?").click()
    expect(page.get_by_text("other cards get")).to_be_visible()
    assert_accessible(page)

    watching = visit(teacher.user)
    watching.goto(SCENES["quad_watching"](student, classmate).get_absolute_url())
    assert_accessible(watching)


def test_a_table_page_loads_under_150_kb(visit, student, classmate):
    student.card_back = "rocket"
    student.save()
    page = visit(student.user)
    page.goto(SCENES["quad_crowded"](student, classmate).get_absolute_url())
    expect(page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    page.evaluate("document.fonts.ready")

    sizes = dict(
        page.evaluate("performance.getEntries().map((each) => [each.name, each.transferSize ?? 0])")
    )

    print(f"{sum(sizes.values()):,} bytes")
    assert any(size and name.endswith(".woff2") for name, size in sizes.items())
    assert any(size and "cards.svg" in name for name, size in sizes.items())
    assert sum(sizes.values()) < 150_000
