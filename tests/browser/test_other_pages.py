"""The pages that no test of a whole task passes through, and how a class's pages fit."""

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from classroom.people import links
from games.engine.registry import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.scenes import SCENES
from tests.classroom.assignments.making import make_assignment, record_game

# A healthy server gives no way to ask for these.
ERROR_PAGES = [
    "400.html",
    "403.html",
    "403_csrf.html",
    "500.html",
    "hosting/too_large.html",
    "hosting/unavailable.html",
]
PHONE = {"width": 360, "height": 740}
TABLET = {"width": 768, "height": 1024}
SCROLLS_SIDEWAYS = "box => box.scrollWidth > box.clientWidth"


def url(name, *owners):
    return reverse(name, args=[each.pk for each in owners])


def check(page, address, status=200):
    assert page.goto(address).status == status, address
    assert page.url.endswith(address)
    assert not page.locator("html").evaluate(SCROLLS_SIDEWAYS), address
    assert_accessible(page)


def test_a_teachers_and_a_strangers_pages(visit, teacher, other_teacher, school_class, student):
    teacher.is_administrator = True
    teacher.save()
    group = school_class.groups.create(name="Early finishers")
    alone = make_assignment(school_class)
    page = visit(teacher.user, viewport=PHONE)
    for address in (
        url("people:card", student),
        url("people:group", group),
        url("assignments:edit", alone),
        url("live_class:seating", alone),
        url("reports:families", school_class),
        url("admin:people_teacher_history", other_teacher),
    ):
        check(page, address)

    page.context.clear_cookies()
    for address in (url("people:code"), links.invitation_path(teacher)):
        check(page, address)
    check(page, "/nowhere/", status=404)
    page.route(
        "**/*.html",
        lambda route, request: route.fulfill(
            content_type="text/html", body=render_to_string(request.url.partition("/errors/")[2])
        ),
    )
    for template in ERROR_PAGES:
        check(page, f"/errors/{template}")


def test_a_childs_pages(visit, student, classmate):
    table = SCENES["dealer_odds"](student, classmate)
    page = visit(student.user, viewport=PHONE)
    check(page, url("tables:odds", table))
    for game in GAMES:
        check(page, reverse("tables:help", args=[game]))


def test_a_classs_lists_need_no_sideways_scrolling(visit, teacher, school_class, student):
    assignment = make_assignment(
        school_class, title="Beat the Dealer: Add and subtract", due_at=timezone.now()
    )
    record_game(assignment, student, 90)
    school_class.groups.create(name="Ready for a challenge").students.add(student)
    page = visit(teacher.user)
    for address in (
        url("people:students", school_class),
        url("assignments:list", school_class),
        url("assignments:detail", assignment),
        url("lessons:index", school_class),
        url("live_class:board", school_class),
    ):
        page.goto(address)
        page.evaluate("document.fonts.ready")
        for size in (TABLET, PHONE):
            page.set_viewport_size(size)
            for box in page.locator("html, .table-scroll").all():
                assert not box.evaluate(SCROLLS_SIDEWAYS), (address, size)
            tops = page.locator(".tabs a").evaluate_all("tabs => tabs.map(tab => tab.offsetTop)")
            assert len(set(tops)) == 1
