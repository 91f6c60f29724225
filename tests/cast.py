"""The same few people in every test, and ways to make more."""

import itertools

import pytest
from django.test import Client
from django.utils import timezone

from classroom.people.models import Class, Link, Student, Teacher, User

_numbers = itertools.count(1)


def make_teacher(name, *, is_administrator=False):
    user = User.objects.create(username=f"teacher{next(_numbers)}", display_name=name)
    return Teacher.objects.create(user=user, is_administrator=is_administrator)


def make_class(teacher, name="Room 1", **fields):
    school_class = Class.objects.create(name=name, **fields)
    school_class.teachers.add(teacher)
    return school_class


def make_student(school_class, given_name, family_name="Sample", **fields):
    user = User.objects.create(username=f"student{next(_numbers)}", display_name=given_name)
    return Student.objects.create(
        user=user,
        school_class=school_class,
        given_name=given_name,
        family_name=family_name,
        **fields,
    )


def client_for(person):
    client = Client()
    client.force_login(person.user)
    return client


@pytest.fixture
def teacher(db):
    return make_teacher("Owner Teacher")


@pytest.fixture
def other_teacher(db):
    return make_teacher("Other Teacher")


@pytest.fixture
def school_class(teacher):
    return make_class(teacher, time_zone="America/Chicago")


@pytest.fixture
def student(school_class):
    return make_student(school_class, "Ada")


@pytest.fixture
def classmate(school_class):
    return make_student(school_class, "Ben")


@pytest.fixture
def outsider(other_teacher):
    """A child in the other teacher's class."""
    return make_student(make_class(other_teacher, "Room 2"), "Zed")


def family_link(student):
    teacher = student.school_class.teachers.earliest("pk")
    return Link.objects.issue(Link.Kind.FAMILY, student=student, issued_by=teacher)


def substitute_link(school_class):
    return Link.objects.issue(
        Link.Kind.SUBSTITUTE,
        school_class=school_class,
        day=timezone.localdate(timezone=school_class.zone),
        issued_by=school_class.teachers.earliest("pk"),
    )
