import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.cast import make_class

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_class_moves_up_and_one_child_goes_elsewhere(
    visit, teacher, other_teacher, student, classmate
):
    club = make_class(teacher, "Club")
    page = visit(teacher.user)
    page.goto(reverse("years:new-year"))
    page.get_by_label("Where the class goes").select_option(label="A new class of mine")
    page.get_by_text("Some children go elsewhere").click()
    ben = page.get_by_label("Ben Sample")
    offered = ["With the class", "A new class of mine", "Leaving the school", "Club"]
    offered.append(f"Other Teacher ({other_teacher.user.username})")
    ben.click()
    expect(ben.locator("option")).to_have_text(offered)
    page.keyboard.press("Escape")
    ben.select_option(label="Club")
    page.get_by_role("button", name="Move them up").click()

    expect(page.get_by_text("Name the new class.")).to_be_visible()
    ben.focus()
    expect(ben.locator("option")).to_have_text(offered)
    assert_accessible(page)
    page.get_by_label("Name of the new class").fill("Year 4")
    page.get_by_role("button", name="Move them up").click()
    expect(page.get_by_role("status")).to_contain_text("The old year is archived")
    assert club.students.get() == classmate
    assert teacher.classes.get(name="Year 4").students.get() == student
