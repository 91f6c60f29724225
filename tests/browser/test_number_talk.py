"""A number talk on the real server, with a teacher, a projector and three children."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_live_class import AT_A_TABLE, follow
from tests.cast import make_student


def solve(screen, text):
    screen.click("#type-instead")
    screen.fill("#typed", text)
    screen.click("#check-typed")
    expect(screen.locator(".outcome")).to_contain_text("Now wait for your teacher.")


def test_a_number_talk(visit, teacher, school_class, student, classmate):
    screens = [follow(visit(child.user), "assignments:home") for child in (student, classmate)]
    projector = visit(teacher.user, viewport={"width": 1920, "height": 1080})
    assert_accessible(follow(projector, "talks:projector", school_class.pk))

    desk = visit(teacher.user)
    desk.goto(reverse("assignments:list", args=[school_class.pk]))
    assert_accessible(desk)
    desk.get_by_role("link", name="Start a number talk").click()
    desk.fill("#typed-cards", "3 6 2 seven")
    desk.fill("#typed-target", "8")
    desk.get_by_role("button", name="Send my deal").click()
    expect(desk.get_by_text("“seven” is not a card.")).to_be_visible()
    assert_accessible(desk)
    desk.fill("#typed-cards", "3 6 2 7")
    desk.get_by_role("button", name="Send my deal").click()
    expect(projector.get_by_text("0 of 2 answered")).to_be_visible()

    screens.append(visit(make_student(school_class, "Cy").user))
    screens[2].goto("/")
    for screen in screens:
        expect(screen).to_have_url(AT_A_TABLE)
    assert_accessible(screens[0])
    for screen, text in zip(screens, ["6 + 2", "2 + 6", "7 + 3 - 2"], strict=True):
        solve(screen, text)
    assert_accessible(screens[0])
    expect(projector.get_by_text("3 of 3 answered")).to_be_visible()
    expect(projector.locator(".equation")).to_have_count(0)
    assert_accessible(projector)
    desk.get_by_text("For your eyes only").click()
    expect(desk.get_by_text("Ada, Ben")).to_be_visible()
    assert_accessible(desk)

    desk.get_by_role("button", name="Show the ways").click()
    expect(projector.locator(".equation")).to_have_text(["2 + 6 = 8", "7 + 3 − 2 = 8"])
    expect(projector.locator(".finders")).to_have_text(["2 of us", "1 of us"])
    expect(screens[0].locator("#prompt")).to_contain_text("Look up!")
    for page in (projector, desk, screens[0]):
        assert_accessible(page)

    projector.get_by_role("button", name="Show the best").click()
    expect(projector.locator("#best")).to_contain_text("4 cards")
    expect(projector.locator("body")).not_to_contain_text(re.compile("Ada|Ben|Cy"))
    expect(desk.get_by_text("Step 3 of 3")).to_be_visible()
    for page in (projector, desk):
        assert_accessible(page)

    desk.get_by_role("button", name="End the talk").click()
    for screen in screens:
        expect(screen).to_have_url(reverse("assignments:home"))
        expect(screen.get_by_text("Keep playing")).to_have_count(0)
    expect(projector.get_by_text("How many ways can we find?")).to_be_visible()
    assert_accessible(desk)
