"""From an empty data folder to scores in the admin, knowing only what the pages show."""

import re

from playwright.sync_api import expect

from tests.servers import Server

PASSWORD = "a sample password"


class Child:
    """Plays 38, and gets the first answer wrong."""

    def __init__(self, page):
        self.page = page
        self.asked = 0

    def play(self):
        """Returns the accuracy that the game should show."""
        self.asked = 0
        while not self.page.is_visible("#again"):
            self.move()
        return 100 * (self.asked - 1) / self.asked

    def move(self):
        page = self.page
        simple = page.locator("#cut, #under, [name=card]")
        if simple.count():
            self.send(simple.first)
        else:
            left, sign, right, _ = page.inner_text(".asked").replace("−", "-").split()
            left, right = int(left), int(right.strip("()"))
            self.answer("#answer", "#check", "{}", left + right if sign == "+" else left - right)

    def answer(self, field, button, text, right):
        self.asked += 1
        for given in [right + 1, right] if self.asked == 1 else [right]:
            self.page.fill(field, text.format(given))
            self.send(self.page.locator(button))

    def send(self, button):
        game = self.page.locator("#game")
        before = game.get_attribute("data-count")
        button.click()
        expect(game).not_to_have_attribute("data-count", before)


def set_up_a_class(teacher, server):
    """Returns how many clicks it took, up to the printing of the cards."""
    clicks = []
    teacher.expose_function("noteClick", lambda: clicks.append(1))
    teacher.add_init_script("addEventListener('pointerdown', () => noteClick())")
    teacher.goto(re.search(r"/teach/set-up/\S+", server.log)[0])
    teacher.get_by_label("Your name").fill("Sample Teacher")
    teacher.get_by_label("Username").fill("sample")
    teacher.get_by_label("Password", exact=True).fill(PASSWORD)
    teacher.get_by_label("Password confirmation").fill(PASSWORD)
    teacher.get_by_role("button", name="Create account").click()
    teacher.get_by_role("main").get_by_role("link", name="New class").first.click()
    teacher.get_by_label("Class name").fill("Room 1")
    teacher.get_by_label("Grade").click()
    teacher.get_by_label("Grade").select_option("3")
    teacher.get_by_label("Students’ names").fill("Ada Sample\nBen Sample")
    teacher.get_by_role("button", name="Create class").click()
    teacher.get_by_role("link", name="Print").first.click()
    expect(teacher.locator(".sign-in-card")).to_have_count(2)
    return len(clicks)


def assign(teacher, title):
    teacher.goto("/teach/classes/1/assignments/new/")
    teacher.get_by_role("link", name="Show every skill and game").click()
    teacher.get_by_role("link", name=re.compile(title.replace(":", " ?:"))).click()
    teacher.get_by_label("Games required").fill("1")
    teacher.get_by_label("Against the computer").check()
    teacher.get_by_role("button", name="Assign", exact=True).first.click()
    expect(teacher.get_by_text(f"“{title}” is assigned.")).to_be_visible()


def sign_in_from_the_card(child, teacher):
    teacher.goto("/teach/classes/1/cards/")
    card = teacher.locator(".sign-in-card", has_text="Ada")
    child.goto("/")
    child.get_by_label("Type your class code").fill(card.locator(".class-code").inner_text())
    child.get_by_role("button", name="Go").click()
    child.get_by_role("link", name="Ada").click()
    child.wait_for_url("**/sign-in/*/")
    for picture in card.locator("li:has(.picture)").all_inner_texts():
        child.get_by_role("button", name=re.search(r"[A-Za-z]+", picture)[0], exact=True).click()
    expect(child.get_by_role("heading", name="Hi, Ada!")).to_be_visible()


def test_from_an_empty_folder_to_practice_and_to_scores_in_the_admin(visit, tmp_path):
    title = "38: Over or Under"
    with Server(tmp_path / "data", workers=1) as server:
        teacher, page = (visit(base_url=server.url) for _ in range(2))
        # Two more choose the grade from its menu, and print.
        assert set_up_a_class(teacher, server) + 2 <= 8
        sign_in_from_the_card(page, teacher)
        page.get_by_role("button", name="Practice").click()
        expect(page.locator("#asked #answer")).to_be_focused()
        page.get_by_role("link", name="Home").click()

        assign(teacher, title)
        page.get_by_role("button", name=title).click()
        expect(page.locator("#game")).to_be_visible()
        assert Child(page).play() == 95
        page.get_by_role("link", name="Home").click()
        expect(page.get_by_text("All done!")).to_be_visible()

        teacher.goto("/admin/reports/gamescore/")
        row = teacher.get_by_role("row", name=title)
        expect(row).to_contain_text("Ada Sample")
        expect(row.locator(".field-game_score")).to_have_text("95")
        expect(row.locator(".field-game_accuracy")).to_have_text("95%")
        row.get_by_role("link").first.click()
        expect(teacher.get_by_text("Missed:")).to_have_count(1)
        teacher.context.close()
        page.context.close()
