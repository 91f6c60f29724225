"""A form that was left open says what has changed, and keeps what was typed."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.urls import reverse
from pytest_django.asserts import assertContains

from classroom.assignments.models import Adjustment
from classroom.practice.models import PracticePlan
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on
from tests.forms import OpenForm
from tests.races import at_once


@pytest.fixture
def both(teacher, other_teacher, school_class):
    """Opens one page for each of the class's two teachers."""
    school_class.teachers.add(other_teacher)

    def both(name, *args):
        url = reverse(name, args=args)
        return [OpenForm(client_for(each), url) for each in (teacher, other_teacher)]

    return both


def test_class_settings(both, school_class):
    mine, theirs = both("people:class-settings", school_class.pk)
    theirs.send(language="es")
    assertContains(mine.send(name="Otters"), "“Children’s language” is now: Español")
    school_class.refresh_from_db()
    assert (school_class.name, school_class.language) == ("Room 1", "es")

    assert mine.send().status_code == 302
    school_class.refresh_from_db()
    assert (school_class.name, school_class.language) == ("Otters", "es")


def test_where_both_changed_one_field_the_second_save_decides(both, student):
    mine, theirs = both("people:student", student.pk)
    theirs.send(given_name="<b>Adah")
    assertContains(mine.send(given_name="Adele"), "“First name” is now: &lt;b&gt;Adah")
    mine.send()
    student.refresh_from_db()
    assert student.given_name == "Adele"


def test_the_same_change_is_no_news(both, student):
    for form in both("people:student", student.pk):
        assert form.send(language="es").status_code == 302


def test_a_groups_children(both, school_class, student, classmate):
    group = school_class.groups.create(name="Owls")
    group.students.add(student)
    mine, theirs = both("people:group", group.pk)
    theirs.send(students=[student.pk, classmate.pk])
    assertContains(mine.send(name="Wrens"), "“Students” is now: Ada Sample, Ben Sample")
    mine.send()
    assert school_class.groups.get(name="Wrens").students.count() == 2


def test_an_assignments_date_and_options(both, school_class):
    assignment = make_assignment(school_class)
    mine, theirs = both("assignments:edit", assignment.pk)
    theirs.send(due_at="2098-03-10T15:00", arithmetic="fractions", same_shuffles="on")
    page = mine.send(games_required=7)
    assertContains(page, "“Due” is now: March 10, 2098, 3 p.m.")
    assertContains(page, "“Same shuffles for everyone” is now: yes")
    mine.send()
    assignment.refresh_from_db()
    assert (assignment.games_required, assignment.options["arithmetic"]) == (7, "fractions")
    assert assignment.due_at == datetime(2098, 3, 10, 20, tzinfo=UTC)
    assert assignment.shuffle_seed


def test_an_adjustment_that_did_not_exist_when_the_page_was_opened(both, school_class, student):
    mine, theirs = both("assignments:adjust", make_assignment(school_class).pk, student.pk)
    theirs.send(score=0, comment="Copied")
    assertContains(mine.send(comment="Was ill"), "“Override the score” is now: 0")
    mine.send()
    assert list(Adjustment.objects.values_list("score", "comment")) == [(0, "Was ill")]


def test_a_mistake_does_not_hide_the_news(both, school_class):
    mine, theirs = both("people:class-settings", school_class.pk)
    theirs.send(secret="passphrase")
    assertContains(mine.send(name=""), "is now: A typed passphrase")
    mine.send(name="Otters")
    school_class.refresh_from_db()
    assert (school_class.name, school_class.secret) == ("Otters", "passphrase")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("page", ["class", "student", "group", "assignment", "adjustment", "plan"])
def test_a_save_that_lands_during_mine_is_not_undone(
    page, both, school_class, student, monkeypatch
):
    assignment, group = make_assignment(school_class), school_class.groups.create(name="Owls")
    group.students.add(student)
    turn_on(school_class)
    route, field = {
        "class": (("people:class-settings", school_class.pk), "name"),
        "student": (("people:student", student.pk), "given_name"),
        "group": (("people:group", group.pk), "name"),
        "assignment": (("assignments:edit", assignment.pk), "title"),
        "adjustment": (("assignments:adjust", assignment.pk, student.pk), "comment"),
        "plan": (("practice:plan", school_class.pk), "minutes"),
    }[page]
    mine, theirs = both(*route)
    # Its receipt would be the first transaction, and the one that matters is the view's.
    del mine.fields["form_stamp"]
    pending, begin = [theirs], connection.set_autocommit

    def let_them_save_first(autocommit, **options):
        if pending and not autocommit:
            at_once(lambda form: form.send(**{field: "17"}), [pending.pop()])
        begin(autocommit, **options)

    monkeypatch.setattr(connection, "set_autocommit", let_them_save_first)
    assertContains(mine.send(**{field: "23"}), "is now: 17")


def test_two_who_both_turn_practice_on_leave_it_on(both, school_class):
    mine, theirs = both("practice:plan", school_class.pk)
    theirs.send(grade=3, minutes=12, days_a_week=4)
    assertContains(mine.send(grade=3, minutes=15, days_a_week=4), "is now: 12")
    assert mine.send().status_code == 302
    assert PracticePlan.objects.values_list("is_on", "minutes").get() == (True, 15)
