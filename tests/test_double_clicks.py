"""A form makes or deletes something once, though both halves of a double click arrive."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.people.models import Class, Group, Receipt, Student
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment
from tests.races import at_once

racing = pytest.mark.django_db(transaction=True)

CLASS = {"name": "Room 9", "time_zone": "UTC", "language": "en", "secret": "pictures"}
TERMS = {
    "games_required": 2,
    "opponents": "choice",
    "computer_level": "easy",
    "seats": 2,
    "whole_class": "True",
    "arithmetic": "whole",
}


def double_click(teacher, url, form):
    return at_once(lambda client: client.post(url, form), [client_for(teacher) for _ in range(2)])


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
        desk.post(assign, TERMS | change)
    assert Assignment.objects.count() == 4

    Receipt.objects.update(expires_at=F("expires_at") - timedelta(minutes=1))
    desk.post(assign, TERMS)
    assert Assignment.objects.count() == 5


@racing
def test_copy(teacher, school_class):
    other = make_class(teacher, "Room 9")
    url = reverse("assignments:copy", args=[make_assignment(school_class).pk])
    double_click(teacher, url, {"classes": other.pk})
    assert other.assignments.count() == 1


@racing
def test_new_class(teacher):
    first, second = double_click(teacher, reverse("people:new-class"), CLASS | {"names": "Ada Q"})
    assert first.url == second.url
    assert Student.objects.get().school_class == Class.objects.get()


def test_next_years_class_can_have_the_same_name(teacher, school_class):
    Class.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    client_for(teacher).post(reverse("people:new-class"), CLASS | {"name": school_class.name})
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
    first, second = (desk.post(url, {"name": school_class.name}) for _ in range(2))
    assert first.url == second.url
    assert desk.get(second.url).status_code == 200
    Receipt.objects.update(expires_at=F("expires_at") - timedelta(minutes=1))
    assert desk.post(url, {"name": school_class.name}).status_code == 404


@racing
def test_the_second_click_may_come_before_the_first_is_answered(teacher, student):
    first, second = double_click(teacher, reverse("people:delete-student", args=[student.pk]), {})
    assert first.url == second.url


def test_clicking_again_does_not_open_another_teachers_door(other_teacher, student):
    desk, url = client_for(other_teacher), reverse("people:delete-student", args=[student.pk])
    assert [desk.post(url).status_code for _ in range(2)] == [404, 404]
