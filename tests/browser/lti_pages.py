"""What a teacher and a child do in a browser, with whichever platform."""

from playwright.sync_api import expect

from games.tables.models import GameSession
from tests.browser.table_page import TablePage, play_to_the_end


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
    expect(tab.get_by_text("This class is now linked to Sample Math.")).to_be_visible()
    dialog.get_by_role("button", name="I have linked it").click()
    dialog.get_by_role("button", name=f"Add {title}").click()
    return tab


def save_roster(page):
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Saved.")).to_be_visible()


def open_link(page):
    """The page shows the link in a frame, which offers a window. Returns that."""
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Play").click()
    return opened.value


def launch_and_play(page):
    """The child closes the first window, and presses Play again."""
    with open_link(page) as first:
        first.wait_for_url("**/tables/**")
    window = open_link(page)
    window.wait_for_url("**/tables/**")
    play_to_the_end(TablePage(window, GameSession.objects.get()))
