from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.people.models import Student, User
from games.engine.moves import TypeCalculation
from games.tables import play
from games.tables.host import host
from games.tables.models import GameSession
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.lab.labs import play_game
from tests.classroom.assignments.making import make_assignment, seat_together


@pytest.fixture
def table(assignment, student):
    yield opening.start(assignment, student)
    timezone.deactivate()


def arriving(person, table):
    """The request and table as a view has loaded them."""
    request = RequestFactory().get("/")
    request.session = {}
    users = User.objects.select_related("student__school_class", "teacher")
    request.user = users.get(pk=person.pk) if person else AnonymousUser()
    table = GameSession.objects.select_related(*host().related).get(pk=table.pk)
    assert table.seating
    return request, table


def access(person, table):
    return host().access(*arriving(person, table))


def test_a_seated_child_costs_no_query(table, student, school_class, django_assert_num_queries):
    request, table = arriving(student, table)
    with django_assert_num_queries(0):
        terms = host().access(request, table)
        assert host().topics(table) == [school_class.activity_topic]
    assert (terms.label, terms.topics) == ("Practice", [school_class.topic])
    assert (terms.hold, terms.go_to, terms.manages) == ("", "", False)


def test_nobody_else_gets_in(table, classmate, outsider, other_teacher):
    assert [access(each, table) for each in (classmate, outsider, other_teacher, None)] == [
        None
    ] * 4


def test_the_teacher_manages_in_the_classs_time_zone(table, teacher):
    terms = access(teacher, table)
    assert (terms.manages, terms.can_play_again()) == (True, False)
    assert timezone.get_current_timezone_name() == "America/Chicago"


def test_after_a_move_both_teachers_see_the_game(table, student, teacher, other_teacher, outsider):
    Student.objects.filter(pk=student.pk).update(school_class=outsider.school_class)
    assert access(teacher, table).manages
    assert access(other_teacher, table).manages
    assert not access(student, table).can_play_again()


def test_a_new_teacher_sees_nothing_private_of_a_former_classmate(
    assignment, student, classmate, teacher, other_teacher, outsider
):
    shared = seat_together(assignment, student, classmate)
    for number in 0, 1:
        first, second = (card.value for card in playing.view_of(shared, number).hand)
        playing.move(shared, number, TypeCalculation(f"{first}+{second}={90 + number}"))
    Student.objects.filter(pk=student.pk).update(school_class=outsider.school_class)

    url = reverse("tables:replay", args=[shared.pk], query={"seat": 1})
    old, new = (client_for(each).get(url) for each in (teacher, other_teacher))
    assert (old.context["me"].player, new.context["me"].player) == (classmate.user, student.user)
    assert ("= 90" in old.text, "= 91" in old.text) == (True, True)
    assert ("= 90" in new.text, "= 91" in new.text) == (True, False)


@pytest.mark.parametrize(("purpose", "again"), [("lab", False), ("free", True)])
def test_an_old_class_s_lab_game_is_not_repeated_in_the_new_one(student, outsider, purpose, again):
    table = play_game(student, side="under", purpose=purpose)
    Student.objects.filter(pk=student.pk).update(school_class=outsider.school_class)
    assert access(student, table).can_play_again() == again


def test_a_pause_holds_children_only(table, school_class, student, teacher):
    school_class.paused = True
    school_class.save()
    assert "paused" in access(student, table).hold
    assert not access(teacher, table).hold


def test_closing_holds_a_game_until_it_is_over_or_the_child_has_more_time(
    table, assignment, student
):
    assignment.set_closed_at(timezone.now())
    assert "closed" in access(student, table).hold
    more = assignment.adjustments.create(student=student, due_at=timezone.now() + timedelta(1))
    assert not access(student, table).hold
    more.delete()
    play.end_table(table)
    terms = access(student, table)
    assert (terms.hold, terms.can_play_again()) == ("", False)


def test_a_call_leads_to_its_table_and_ends_there(table, school_class, student):
    other = opening.start(make_assignment(school_class), student)
    Student.objects.filter(pk=student.pk).update(called_to=other)
    assert access(student, table).go_to == reverse("tables:table", args=[other.pk])
    assert not access(student, other).go_to
    assert not access(student, table).go_to


def test_a_call_to_a_table_without_the_childs_seat_is_dropped(
    table, assignment, student, classmate
):
    Student.objects.filter(pk=student.pk).update(called_to=opening.start(assignment, classmate))
    assert not access(student, table).go_to
    assert Student.objects.get(pk=student.pk).called_to is None


def test_a_number_talk_keeps_its_solutions_and_is_played_once(school_class, student):
    seats = opening.seats_for([student.user], 1, "easy")
    table = opening.open_game(school_class, "talk", "quad", {}, seats, deal=([3, 6, 2, 7], 8))
    terms = access(student, table)
    assert (terms.keeps_solutions, terms.can_play_again()) == (True, False)
