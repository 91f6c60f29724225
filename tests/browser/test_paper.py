import re

from django.urls import reverse

from games.engine.registry import GAMES
from tests.browser.axe import assert_accessible


def test_each_sheet_fits_one_side_of_letter_and_of_a4(visit, teacher, school_class, student):
    def url(name, *args):
        return reverse(f"lessons:{name}", args=[school_class.pk, *args])

    sides = {url(name, game): 1 for name in ("rules", "guide") for game in GAMES}
    sides[url("score-sheet")] = 1
    sides[url("worksheet") + "?game=quad&arithmetic=whole&difficulty=hard&sheet=1"] = 2
    sides[url("deck") + "?skill=fraction-line&step=3"] = 2
    sides[url("small-group") + f"?skill=unlike-fractions&student={student.pk}"] = 2
    for grade in (0, 4):
        sides[reverse("checks:paper", args=[school_class.pk], query={"grade": grade})] = 2
    page = visit(teacher.user)
    for address, count in sides.items():
        page.goto(address)
        assert_accessible(page)
        for paper in ("Letter", "A4"):
            printed = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
            assert len(printed) == count, (address, paper)
