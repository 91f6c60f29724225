import re

import pytest
from playwright.sync_api import expect

from classroom.people.models import Student
from tests.browser.axe import assert_accessible
from tests.cast import make_class, make_student
from tests.classroom.assignments.making import make_assignment, seat_together

pytestmark = pytest.mark.django_db(transaction=True)

HOME = re.compile("/home/$")


def picture(page, key):
    return page.get_by_role("button", name=key.title(), exact=True)


def sign_in(page, student):
    page.get_by_role("link", name=student.given_name).click()
    page.wait_for_load_state()
    for key in student.pictures.split():
        picture(page, key).click()
    expect(page).to_have_url(HOME)


def test_a_child_signs_in_by_touch_and_the_secret_never_shows(visit, student):
    page = visit(has_touch=True, viewport={"width": 360, "height": 740})
    page.goto("/")
    page.get_by_label("Type your class code").fill("oops")
    page.get_by_role("button", name="Go").tap()
    expect(page.get_by_role("alert")).to_contain_text("did not work")
    assert_accessible(page)
    page.get_by_label("Type your class code").fill(student.school_class.spaced_code.lower())
    page.get_by_role("button", name="Go").tap()
    expect(page.get_by_role("heading")).to_have_text("Tap your name")
    assert_accessible(page)

    page.get_by_role("link", name="Ada").tap()
    page.wait_for_url("**/sign-in/*/")
    first, second, third = student.pictures.split()
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    tiles = page.locator(".pictures .tile")
    looks = """tiles => tiles.map(getComputedStyle).map(
        style => [style.borderColor, style.backgroundColor, style.outlineStyle, style.transform])"""
    untouched = tiles.evaluate_all(looks)
    for key in (first, first, second):
        picture(page, key).tap()
    expect(page.locator(".slot.filled")).to_have_count(2)
    assert_accessible(page)
    assert (posts, tiles.evaluate_all(looks)) == ([], untouched)
    picture(page, third).tap()
    expect(page).to_have_url(HOME)


def test_a_child_signs_in_by_keyboard_without_javascript(visit, student):
    page = visit(java_script_enabled=False)
    page.goto(f"/join/{student.school_class.code}/")
    page.get_by_role("link", name="Ada").press("Enter")
    for taps, key in enumerate(student.pictures.split()):
        expect(page.locator(".slot.filled")).to_have_count(taps)
        picture(page, key).press("Enter")
    expect(page).to_have_url(HOME)


def test_a_badge_signs_in_without_its_token_in_any_requested_address(visit, student):
    page, requested = visit(), []
    page.route("**/badge/**", lambda route: (requested.append(route.request), route.continue_()))
    page.goto("/badge/#retired", wait_until="commit")
    expect(page.get_by_role("heading")).to_have_text("That badge did not work")
    assert_accessible(page)
    page.goto(f"/badge/#{student.badge}", wait_until="commit")
    expect(page).to_have_url(HOME)
    assert {request.url.partition("/badge/")[2] for request in requested} == {""}
    assert student.badge in requested[-1].post_data


def test_a_passphrase_and_a_locked_name(visit, teacher):
    child = make_student(make_class(teacher, secret="passphrase"), "Ada", misses=4)
    page = visit()
    page.goto(f"/join/{child.school_class.code}/")
    page.get_by_role("link", name="Ada").click()
    page.get_by_label("Type your secret words").fill("wrong")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("Ask your teacher for help")
    assert_accessible(page)
    Student.objects.get().unlock()
    page.get_by_label("Type your secret words").fill(child.passphrase)
    page.keyboard.press("Enter")
    expect(page).to_have_url(HOME)


def test_nothing_of_one_child_is_left_for_the_next_on_a_shared_tablet(visit, student, classmate):
    table = seat_together(make_assignment(student.school_class), student)
    page = visit()
    page.goto(f"/join/{student.school_class.code}/")
    sign_in(page, student)
    page.goto(table.get_absolute_url())
    old_tab = page.context.new_page()
    old_tab.goto(table.get_absolute_url())
    token = old_tab.locator("[name=csrfmiddlewaretoken]").first.input_value()

    page.get_by_role("button", name="Not me").click()
    expect(old_tab.get_by_role("heading")).to_have_text("Tap your name")
    sign_in(page, classmate)
    for _ in range(5):
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect(page.locator("body")).not_to_contain_text("Ada")

    # What the old tab would have sent, had it slept through the change.
    seat = student.user.seats.get()
    move = {"csrfmiddlewaretoken": token, "seat": seat.number, "count": 0, "kind": "draw"}
    assert page.request.post(f"{table.get_absolute_url()}move/", form=move).status == 403
    assert not seat.moves.exists()
    assert not classmate.user.seats.exists()
