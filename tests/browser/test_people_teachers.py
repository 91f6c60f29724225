import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.people import enrollment, links
from classroom.people.models import Class, Student
from tests.browser.axe import assert_accessible
from tests.cast import make_class
from tests.classroom.people.visiting import PASSWORD, url
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, name, then):
    page.get_by_role("main").locator("a, button").filter(has_text=name).first.click()
    expect(page.get_by_role("heading", name=then).first).to_be_visible()
    assert_accessible(page)


def test_from_the_set_up_link_to_a_class_with_an_imported_list(visit):
    page = visit(timezone_id="America/Denver")
    page.goto(links.first_teacher_path())
    assert_accessible(page)
    page.get_by_label("Your name").fill("Mx. Sample")
    page.get_by_label("Username").fill("sample")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create account", then="Start with a class")

    press(page, "New class", then="New class")
    page.get_by_label("Class name").fill("Room 9")
    page.get_by_label("Students’ names").fill("José Muñoz\nAda Quill")
    press(page, "Create class", then="Three steps")
    assert Class.objects.get().time_zone == "America/Denver"
    page.get_by_role("link", name="Class", exact=True).click()
    expect(page.get_by_role("heading", name="2 students")).to_be_visible()

    press(page, "Add students", then="Add students")
    page.get_by_label("Or upload a class list").set_input_files(SAMPLES / "canvas.csv")
    press(page, "Preview", then="Check the list")
    expect(page.get_by_text("1 already in it")).to_be_visible()
    page.get_by_text("Change the columns").click()
    page.get_by_label("Username").select_option("")
    press(page, "Use these columns", then="Check the list")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("New students")
    assert Student.objects.count() == len(EXPECTED["canvas.csv"]) + 1
    assert Student.objects.filter(given_name="José", canvas_id="4100", login="").exists()


def test_the_other_pages_are_accessible(visit, teacher, other_teacher, school_class, student):
    teacher.is_administrator = True
    teacher.save()
    make_class(teacher, "Room 3").archive()
    make_class(teacher, "Room 4")
    page = visit(teacher.user)
    for path in (
        url("sign-in"),
        url("invitation", "unknown"),
        links.reset_path(other_teacher),
        url("classes"),
        url("change-password"),
        url("class-settings", school_class.pk),
        url("delete-class", school_class.pk),
        url("new-group", school_class.pk),
        url("delete-student", student.pk),
        url("links", school_class.pk),
        reverse("rosters:merge", args=[student.pk]),
        reverse("practice:breaks", args=[school_class.pk]),
        reverse("admin:people_teacher_changelist"),
    ):
        page.goto(path)
        assert_accessible(page)
    press(page, "Invite a teacher", then="Invitation link")

    page.goto(url("student", student.pk))
    page.get_by_text("Show the secret pictures").click()
    press(page, "Reset sign-in", then="Reset this child’s sign-in?")
    press(page, "Reset it", then="Ada Sample")
    assert Student.objects.get().badge != student.badge


def test_cards_print_eight_to_a_page_on_either_paper(visit, teacher, school_class):
    enrollment.enroll(school_class, [Student(given_name=f"Child {n}") for n in range(16)])
    page = visit(teacher.user)
    page.goto(url("cards", school_class.pk))
    assert_accessible(page)
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
