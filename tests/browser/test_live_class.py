"""A lesson on the real server: the teacher's board, the projector and children's own devices."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests import playing
from tests.browser.axe import assert_accessible
from tests.classroom.activities.live_class.classes import arrive, go_idle, table_of, tables_now
from tests.classroom.assignments.making import make_assignment, seat_together

AT_A_TABLE = re.compile(r"/tables/\d+/")


@pytest.fixture
def assignment(visit, school_class):
    return make_assignment(school_class, opponents="classmates")


def follow(page, name, *args):
    page.goto(reverse(name, args=args))
    expect(page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_lesson_from_seating_to_signing_out(visit, teacher, school_class, assignment):
    at_home, in_lobby, _third = arrive(school_class, 3)
    screens = {
        at_home: follow(visit(at_home.user), "assignments:home"),
        in_lobby: follow(visit(in_lobby.user), "live_class:lobby", assignment.pk),
    }
    board = follow(visit(teacher.user), "live_class:board", school_class.pk)

    board.get_by_role("link", name="Seat everyone").click()
    press(board, "Start the tables")
    expect(board.get_by_text("Everyone is seated, at 2 tables.")).to_be_visible()
    for child, screen in screens.items():
        expect(screen).to_have_url(re.compile(table_of(child).get_absolute_url()))

    press(board, "Pause the class")
    for screen in screens.values():
        expect(screen.get_by_text("Games are paused.").first).to_be_visible()
    press(board, "Resume the class")
    for screen in screens.values():
        expect(screen.get_by_text("Games are paused.")).to_have_count(0)

    press(board, "Sign everyone out")
    assert_accessible(board)
    press(board, "Yes, sign them out")
    for screen in screens.values():
        expect(screen).not_to_have_url(AT_A_TABLE)


def test_a_classmate_s_table_appears_in_the_lobby(visit, school_class, assignment):
    children = arrive(school_class, 2)
    first, second = (
        follow(visit(each.user), "live_class:lobby", assignment.pk) for each in children
    )
    press(first, "Next free table")
    expect(second.get_by_role("button", name="Child 00")).to_be_visible()
    assert_accessible(second)
    press(second, "Child 00")
    expect(second).to_have_url(AT_A_TABLE)
    assert tables_now() == [{child.pk for child in children}]


@pytest.mark.parametrize("scripts", [True, False])
def test_children_are_moved_by_keyboard(visit, teacher, school_class, assignment, scripts):
    arrive(school_class, 4)
    page = visit(teacher.user, java_script_enabled=scripts)
    page.goto(reverse("live_class:seating", args=[assignment.pk]))
    a, b, c, d = map(int, page.locator("[name=places]").input_value().split()[:4])

    page.locator("#place-1").press("Enter")
    expect(page.get_by_role("button", pressed=True)).to_be_focused()
    if scripts:
        assert_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.locator("#start").press("Enter")
    expect(page.get_by_text("Everyone is seated")).to_be_visible()
    assert tables_now() == sorted([{a, c}, {b, d}], key=min)


def test_the_board_and_projector_keep_up_with_the_room(visit, teacher, school_class, assignment):
    first, second = arrive(school_class, 2)
    board = visit(teacher.user)
    board.clock.install()
    follow(board, "live_class:board", school_class.pk)
    projector = visit(teacher.user, viewport={"width": 1920, "height": 1080})
    follow(projector, "live_class:projector", school_class.pk)

    table = seat_together(assignment, first, second)
    board.get_by_text("Manage").click()
    playing.play_until(table, lambda table: not table.seating[0].awaited)
    expect(board.locator("#tables")).to_contain_text("1/1")
    expect(board.get_by_text("End this table")).to_be_visible()
    expect(projector.locator(".house .built")).to_have_count(1)
    assert_accessible(projector)

    go_idle(table)
    board.clock.fast_forward(15_000)
    expect(board.locator("#needs")).to_contain_text("Child 01 Idle for 5 minutes")
    assert_accessible(board)
    press(board, "Hand to a stand-in")
    expect(board.locator("#needs")).not_to_contain_text("Child 01")
    assert table.seats.get(player=second.pk).stand_in
