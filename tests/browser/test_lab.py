"""The whole lesson on the real server, with a teacher, a projector and three children."""

from django.urls import reverse
from playwright.sync_api import expect

from games.engine.moves import PickSide, Side
from tests.browser.axe import assert_accessible
from tests.browser.table_page import TablePage, play_to_the_end
from tests.classroom.activities.lab.labs import play_game, play_on, total_of
from tests.classroom.activities.live_class.classes import arrive, table_of


class Room:
    def __init__(self, visit, teacher, school_class):
        self.children = arrive(school_class, 3)
        self.screens = [
            follow(visit(child.user, viewport={"width": width, "height": height}), "/home/")
            for child, (width, height) in zip(
                self.children, [(1366, 768), (768, 1024), (360, 740)], strict=True
            )
        ]
        self.desk = follow(visit(teacher.user), reverse("lab:teach", args=[school_class.pk]))
        self.projector = visit(teacher.user, viewport={"width": 1920, "height": 1080})
        follow(self.projector, reverse("lab:projector", args=[school_class.pk]))

    def reveal(self, stage, title):
        self.desk.get_by_role("button", name=f"Reveal stage {stage}").click()
        expect(self.desk.locator("[aria-current=step]")).to_contain_text(title)
        expect(self.projector.locator("h1")).to_contain_text(title)
        for screen in self.screens:
            expect(screen.locator("[aria-current=page]")).to_contain_text(title)


def follow(page, url):
    page.goto(url)
    expect(page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    return page


def check(*pages):
    for page in pages:
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_lesson(visit, teacher, school_class):
    room = Room(visit, teacher, school_class)
    check(room.desk)
    room.desk.click("#open")
    guess(room)
    play(room)
    see_the_totals(room)
    see_the_cards(room)
    run_strategies(room)
    room.desk.click("#close")
    expect(room.projector.get_by_text("The 38 Lab is closed.")).to_be_visible()
    for screen in room.screens:
        expect(screen).to_have_url("/home/")


def guess(room):
    for screen, side in zip(room.screens, ["over", "over", "under"], strict=True):
        screen.get_by_role("link", name="The 38 Lab").click()
        if side == "under":
            expect(screen.locator("#prompt")).to_contain_text("Which will win")
            check(screen)
        screen.click(f"#{side}")
    expect(room.projector.locator("#guessed")).to_have_text("3")


def play(room):
    first, second, third = room.screens
    first.click("#cooperative-classmate")
    expect(second.locator("#cooperative-classmate")).to_have_text("Join Child 00")
    check(second)
    second.click("#cooperative-classmate")
    third.click("#competitive-computer")
    for screen in room.screens:
        expect(screen.locator("#game")).to_have_attribute("data-awaited", "")

    team = [
        TablePage(page, table_of(room.children[0]), n) for n, page in enumerate([first, second])
    ]
    for partner in team:
        partner.make(PickSide(Side.UNDER))
    play_on(team[0].table, until_round=10)
    play_to_the_end(*team)
    play_on(table_of(room.children[2]))
    for screen in room.screens:
        expect(screen.locator(".outcome")).to_be_visible()
        screen.click("#go-back")
        expect(screen).to_have_url("/lab/play/")
    expect(room.projector.locator("#finished")).to_have_text("2")
    expect(room.projector.locator(".dot-plot")).to_have_count(0)
    room.desk.click("#show-roll")
    room.desk.get_by_text("Teacher notes").click()
    check(room.desk, room.projector)


def see_the_totals(room):
    projector, phone = room.projector, room.screens[2]
    room.reveal(2, "Our games")
    expect(projector.get_by_text("Our guesses: Under 1, Over 2")).to_be_visible()
    expect(projector.locator(".drawing circle")).to_have_count(2)
    total = total_of(play_game(*room.children[:2], side="over", strategy="extreme"))
    expect(projector.locator(".drawing circle")).to_have_count(3)

    room.desk.get_by_role("button", name="Mode and side").click()
    for page in (projector, phone):
        expect(page.locator(".plot-row").last).to_contain_text(f"Median{total}")
        expect(page.locator(".plot-row")).to_have_count(3)
    phone.click("#show-numbers")
    projector.click("#show-controls")
    check(room.desk, projector, phone)
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    projector.get_by_role("button", name="Early and later").click()
    expect(projector.locator(".plot-row .name")).to_have_text(["Early games", "Later games"])


def see_the_cards(room):
    room.reveal(3, "Cards played")
    expect(room.screens[0].get_by_text("You play like “Extreme”.")).to_be_visible()
    check(room.desk, room.projector, room.screens[2])


def run_strategies(room):
    keyboard, _tablet, phone = room.screens
    room.reveal(4, "Test a strategy")
    check(room.projector, phone)

    keyboard.locator("#make-mine").first.press("Enter")
    keyboard.locator("#card-1").focus()
    for value in range(1, 11):
        keyboard.keyboard.press("Enter")
        expect(keyboard.get_by_role("button", name=f"in place {value}")).to_be_focused()
        keyboard.keyboard.press("Tab")
    expect(keyboard.locator("#test-it")).to_be_focused()
    keyboard.keyboard.press("Enter")
    keyboard.locator("#guess-under").press("Space")
    keyboard.locator("#run-100").press("Enter")
    expect(keyboard.locator(".plot-row")).to_contain_text("Mine: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10")

    phone.locator("#make-mine").first.click()
    for value in (6, 5):
        phone.click(f"#card-{value}")
        expect(phone.locator(f"#card-{value}")).to_have_attribute("aria-pressed", "true")
    check(phone)
    phone.click("#stage-4")
    for page in (phone, room.desk):
        run(page, "random", 10)
        run(page, "middle", 10_000)
    for page in (phone, room.projector):
        names = page.locator(".plot-row .name")
        expect(names).to_have_text(["Middle and Middle", "Random and Random"])
    check(room.desk, room.projector, phone)


def run(page, strategy, games):
    for choice in (f"first-{strategy}", f"second-{strategy}", "guess-under"):
        page.check(f"#{choice}")
    page.click(f"#run-{games}")
    expect(page.locator(".plot-row").first).to_contain_text(f"{games:,} games")
