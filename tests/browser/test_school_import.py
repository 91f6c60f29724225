import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.classroom.rosters.reading.helpers import SCHOOL, archive

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_zip_sets_up_the_chosen_classes(visit, teacher):
    page = visit(teacher.user)
    page.goto(reverse("rosters:new-class"))
    page.get_by_role("link", name="Import several classes").click()
    file = {"name": "school.zip", "mimeType": "application/zip", "buffer": archive(SCHOOL)}
    page.get_by_label("A list with sections").set_input_files(file)
    assert_accessible(page)
    page.get_by_role("button", name="Preview").click()
    menu = page.get_by_label("Room 4, east")
    menu.select_option(label="Leave it out")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.locator("summary", has_text="Room 4, east")).to_have_count(0)
    menu.focus()
    expect(menu.locator("option")).to_have_text(["Leave it out", "New class for Owner Teacher"])
    expect(page.locator("summary", has_text="Math (M1)")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("New classes: 2. New students: 3.")
    assert [each.name for each in teacher.classes.all()] == ["Math (M1)", "Math (M2)"]
