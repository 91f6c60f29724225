"""One request deletes what another has just read. Neither fails, and nothing is left behind."""

import time

import pytest
from django.db import connection
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.people import enrollment
from classroom.people.models import Class, Group, Student
from games.tables.models import GameSession
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.races import at_once
from tests.test_double_clicks import CLASS, TERMS

pytestmark = pytest.mark.django_db(transaction=True)


def post_as_it_goes(person, url, form, doomed):
    """Post, while someone else deletes `doomed` just before the view's transaction begins."""
    client, pending = client_for(person), [doomed]
    begin = connection.set_autocommit

    def delete_first(autocommit, **options):
        if pending and not autocommit:
            at_once(delete, [pending.pop()])
        begin(autocommit, **options)

    client.get("/")  # A child's first page writes that they have arrived.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connection, "set_autocommit", delete_first)
        response = client.post(url, form, follow=True)
    assert not pending
    return response


def delete(row):
    ways = {Class: enrollment.erase_class, Student: enrollment.erase_student}
    ways.get(type(row), type(row).delete)(type(row).objects.get(pk=row.pk))


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, opponents="choice")


def test_a_child_who_starts_a_deleted_assignment_is_told_at_home(assignment, student):
    url = reverse("assignments:start", args=[assignment.pk])
    assert "That game is not open now." in post_as_it_goes(student, url, {}, assignment).text
    assert not GameSession.objects.exists()


def test_a_deleted_child_starts_nothing(assignment, student):
    url = reverse("assignments:start", args=[assignment.pk])
    assert post_as_it_goes(student, url, {}, student).status_code == 404
    assert not GameSession.objects.exists()


@pytest.mark.parametrize(
    "case",
    [
        "edit assignment",
        "adjust assignment",
        "adjust student",
        "rename student",
        "move student",
        "move other",
        "regroup group",
        "settings class",
        "try class",
    ],
)
def test_a_teacher_finds_it_gone(case, teacher, school_class, assignment, student):
    group, other = Group.objects.create(school_class=school_class), make_class(teacher, "Room 9")
    action, what = case.split()
    name, args, form = {
        "edit": ("assignments:edit", [assignment.pk], TERMS | {"rounds": 2}),
        "adjust": ("assignments:adjust", [assignment.pk, student.pk], {"excused": "on"}),
        "try": ("assignments:try", [assignment.pk], {}),
        "rename": ("people:student", [student.pk], {"given_name": "Adah"}),
        "move": ("people:move", [student.pk], {"school_class": other.pk}),
        "regroup": ("people:group", [group.pk], {"name": "Owls", "students": student.pk}),
        "settings": ("people:class-settings", [school_class.pk], CLASS),
    }[action]
    rows = {"assignment": assignment, "student": student, "group": group, "other": other}
    doomed = rows.get(what, school_class)
    assert post_as_it_goes(teacher, reverse(name, args=args), form, doomed).status_code == 404
    assert not type(doomed).objects.filter(pk=doomed.pk).exists()


def test_deleting_an_assignment_and_starting_it_at_once(teacher, assignment, student):
    posts = [
        (client_for(teacher), "assignments:delete"),
        (client_for(student), "assignments:start"),
    ]
    at_once(lambda each: each[0].post(reverse(each[1], args=[assignment.pk])), posts)
    assert Assignment.objects.count() == GameSession.objects.count()


@pytest.mark.parametrize("apart", [False, True], ids=["in one class", "since parted"])
def test_deleting_both_partners_at_once_takes_their_game(
    apart, teacher, assignment, student, classmate
):
    seat_together(assignment, student, classmate)
    if apart:
        Student.objects.filter(pk=classmate.pk).update(school_class=make_class(teacher, "Room 9"))

    def linger(execute, sql, *args):
        """So that each has looked for other players before either has gone."""
        if sql.startswith('DELETE FROM "tables_answer"'):
            time.sleep(0.1)
        return execute(sql, *args)

    def erase(child):
        with connection.execute_wrapper(linger):
            delete(child)

    at_once(erase, [student, classmate])
    assert not GameSession.objects.exists()
