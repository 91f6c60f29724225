"""A form makes or deletes something once, though both halves of a double click arrive."""

import re
import time
from copy import deepcopy
from datetime import timedelta
from http import HTTPStatus

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.activities.live_class import joining
from classroom.assignments.models import Assignment
from classroom.common.double_clicks import STAMP
from classroom.hosting import chores
from classroom.people import links
from classroom.people.models import Class, Group, Receipt, Student, Teacher
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment
from tests.classroom.people.visiting import PASSWORD, everything_stored
from tests.forms import OpenForm
from tests.games.tables.posting import HTMX
from tests.races import at_once

racing = pytest.mark.django_db(transaction=True)

CLASS = {"name": "Room 9", "time_zone": "UTC", "language": "en", "secret": "pictures"}
ACCOUNT = {"display_name": "New", "username": "new", "password1": PASSWORD, "password2": PASSWORD}
TERMS = {
    "games_required": 2,
    "opponents": "choice",
    "computer_strength": "easy",
    "seats": 2,
    "whole_class": "True",
    "arithmetic": "whole",
}


def post_patiently(client, url, form):
    """As the server's gateway does. tests/system/test_waiting.py has the real one."""
    while (response := client.post(url, form)).status_code == HTTPStatus.TOO_EARLY:
        time.sleep(0.01)
    return response


def double_click(teacher, url, form):
    clicks = [client_for(teacher), Client()]
    clicks[1].cookies = deepcopy(clicks[0].cookies)
    return at_once(lambda client: post_patiently(client, url, form | {STAMP: "a"}), clicks)


@pytest.fixture
def assign(school_class):
    return reverse("assignments:create", args=[school_class.pk], query={"game": "quad"})


@racing
def test_assign(teacher, assign):
    first, second = double_click(teacher, assign, TERMS)
    assert first.url == second.url == Assignment.objects.get().get_absolute_url()


def test_other_terms_other_children_or_a_later_time_assign_anew(
    teacher, assign, student, classmate
):
    desk = client_for(teacher)
    chosen = [{"whole_class": "False", "students": child.pk} for child in (student, classmate)]
    for change in [{}, {"arithmetic": "fractions"}, *chosen, *chosen]:
        desk.post(assign, TERMS | change | {STAMP: "a"})
    assert Assignment.objects.count() == 4

    Receipt.objects.update(expires_at=F("expires_at") - timedelta(hours=1))
    desk.post(assign, TERMS | {STAMP: "a"})
    assert Assignment.objects.count() == 5


@racing
def test_copy(teacher, school_class):
    other = make_class(teacher, "Room 9")
    url = reverse("assignments:copy", args=[make_assignment(school_class).pk])
    double_click(teacher, url, {"classes": other.pk})
    assert other.assignments.count() == 1


@racing
def test_new_class(teacher):
    first, second = double_click(teacher, reverse("rosters:new-class"), CLASS | {"names": "Ada Q"})
    assert first.url == second.url
    assert Student.objects.get().school_class == Class.objects.get()


def test_next_years_class_can_have_the_same_name(teacher, school_class):
    Class.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    client_for(teacher).post(reverse("rosters:new-class"), CLASS | {"name": school_class.name})
    assert teacher.classes.count() == 2


@racing
def test_new_group(teacher, school_class, student):
    url = reverse("people:new-group", args=[school_class.pk])
    double_click(teacher, url, {"name": "Owls", "students": student.pk})
    assert list(Group.objects.get().students.all()) == [student]


@pytest.mark.parametrize("what", ["class", "student", "group", "teacher", "assignment"])
def test_both_clicks_on_delete_end_on_one_page(what, teacher, other_teacher, school_class, student):
    school_class.teachers.add(other_teacher)
    url = {
        "class": reverse("people:delete-class", args=[school_class.pk]),
        "student": reverse("people:delete-student", args=[student.pk]),
        "group": reverse("people:delete-group", args=[school_class.groups.create(name="Owls").pk]),
        "teacher": reverse("people:remove-teacher", args=[school_class.pk, other_teacher.pk]),
        "assignment": reverse("assignments:delete", args=[make_assignment(school_class).pk]),
    }[what]
    desk = client_for(teacher)
    form = {"name": school_class.name, STAMP: "a"}
    first, second = (desk.post(url, form) for _ in range(2))
    assert first.url == second.url
    assert desk.get(second.url).status_code == 200
    Receipt.objects.update(expires_at=F("expires_at") - timedelta(hours=1))
    assert desk.post(url, form).status_code == 404


@racing
def test_the_second_click_may_come_before_the_first_is_answered(teacher, student):
    first, second = double_click(teacher, reverse("people:delete-student", args=[student.pk]), {})
    assert first.url == second.url


def test_clicking_again_does_not_open_another_teachers_door(other_teacher, student):
    desk, url = client_for(other_teacher), reverse("people:delete-student", args=[student.pk])
    assert [desk.post(url).status_code for _ in range(2)] == [404, 404]


@pytest.fixture(params=["in a row", "at once"])
def twice(request, transactional_db):
    """Sends a page's form twice from one browser, and returns the page that it ends on."""

    def twice(form, **typed):
        clicks = [browser(), browser()]
        for each in clicks:
            each.cookies = deepcopy(form.client.cookies)

        def click(client):
            return post_patiently(client, form.url, form.fields | typed)

        first, second = at_once(click, clicks) if request.param == "at once" else map(click, clicks)
        assert first.url == second.url
        return clicks[1].get(second.url)

    return twice


def browser(person=None):
    client = Client(enforce_csrf_checks=True)
    if person:
        client.force_login(person.user)
    return client


def test_create_account(twice):
    page = twice(OpenForm(browser(), links.first_teacher_path()), **ACCOUNT)
    assert page.context["user"] == Teacher.objects.get().user


def test_add_as_well(twice, teacher, school_class, student):
    desk = browser(teacher)
    paste = OpenForm(desk, reverse("rosters:add-students", args=[school_class.pk]))
    preview = desk.post(paste.url, paste.fields | {"names": student.name})
    (line,) = preview.context["targets"][0][2]
    answers = {line.name: "other", "confirm": preview.context["plan"].fingerprint}
    assertContains(twice(OpenForm(desk, paste.url, page=preview), **answers), "New students: 1.")
    assert Student.objects.count() == 2


def test_move(twice, teacher, student):
    other = make_class(teacher, "Room 9")
    urls = [reverse(name, args=[student.pk]) for name in ("people:student", "people:move")]
    assertContains(twice(OpenForm(browser(teacher), *urls), school_class=other.pk), "Moved.", 1)


def test_add_co_teacher(twice, teacher, other_teacher, school_class):
    names = ("people:class-settings", "people:add-teacher")
    form = OpenForm(browser(teacher), *(reverse(name, args=[school_class.pk]) for name in names))
    assertContains(twice(form, teacher=other_teacher.pk), "now teaches this class too", 1)


def test_save_a_group(twice, teacher, school_class, student):
    form = OpenForm(browser(teacher), reverse("people:new-group", args=[school_class.pk]))
    assertContains(twice(form, name="Owls", students=student.pk), "The group has been saved", 1)
    assert Group.objects.count() == 1


def test_leaving_a_table_is_stamped_though_its_moves_are_not(school_class, student, classmate):
    table = joining.join(make_assignment(school_class, opponents="classmates"), student)
    device, url = client_for(student), reverse("tables:leave", args=[table.pk])
    page = device.get(table.get_absolute_url()).text
    assert f'type="hidden" name="{STAMP}"' not in re.search(r'id="game".*?</form>', page, re.S)[0]
    stamp = re.search(rf'id="stand-up" name="{STAMP}" value="(.*?)"', page)[1]
    first, second = (device.post(url, {STAMP: stamp}, headers=HTMX) for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]


def test_only_the_browser_that_signed_in_gets_the_answer_again(db):
    form = OpenForm(browser(), links.first_teacher_path())
    assert form.send(**ACCOUNT).url == form.send(**ACCOUNT).url  # With its new cookies.
    assert PASSWORD not in everything_stored()

    form.client = browser()
    form.client.get(reverse("people:sign-in"))
    assert form.send(**ACCOUNT).status_code == 403
    assert "sessionid" not in form.client.cookies


def test_a_fresh_page_other_values_or_a_program_act_again(teacher, school_class):
    desk, url = client_for(teacher), reverse("people:replace-code", args=[school_class.pk])
    codes = set()
    for form in [{STAMP: "a"}, {STAMP: "b"}, {STAMP: "b", "other": "value"}, {}, {}]:
        desk.post(url, form)
        codes.add(Class.objects.get().code)
    assert len(codes) == 5


def test_a_send_that_failed_or_died_can_be_tried_again(teacher, school_class, monkeypatch):
    desk, url = client_for(teacher), reverse("people:archive", args=[school_class.pk])
    desk.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(Class, "archive", None)
        assert desk.post(url, {STAMP: "a"}).status_code == 500
    assert desk.post(url, {STAMP: "a"}).status_code == 302

    school_class.unarchive()
    Receipt.objects.update(answer={}, expires_at=timezone.now())
    desk.post(url, {STAMP: "a"})
    assert Class.objects.get().archived_at


def test_old_receipts_are_cleared(teacher, school_class):
    client_for(teacher).post(reverse("people:archive", args=[school_class.pk]), {STAMP: "a"})
    Receipt.objects.create(key="old", expires_at=timezone.now())
    chores.tidy()
    assert Receipt.objects.get().key != "old"
