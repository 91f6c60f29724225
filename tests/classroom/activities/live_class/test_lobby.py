from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.activities.live_class.joining import join
from classroom.assignments import opening
from classroom.assignments.rematch import play_again
from classroom.people.models import Student
from games.tables import play
from games.tables.models import GameSession
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import arrive, sign_in, table_of, tables_now
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.reading import mentions


def lobby(assignment):
    return reverse("live_class:lobby", args=[assignment.pk])


def tap(student, assignment, table=None):
    url = reverse("live_class:join", args=[assignment.pk])
    if table:
        url = reverse("live_class:join-table", args=[assignment.pk, table.pk])
    return client_for(student).post(url)


def change(instance, **fields):
    type(instance).objects.filter(pk=instance.pk).update(**fields)
    instance.refresh_from_db()


def test_the_first_child_waits_and_the_second_starts_the_game(assignment, student, classmate):
    first = tap(student, assignment)
    assert table_of(student).status == "waiting"
    second = tap(classmate, assignment)
    assert first.url == second.url == table_of(student).get_absolute_url()
    assert table_of(student).status == "playing"


def test_a_classmates_table_is_listed_and_can_be_chosen(school_class, assignment, student):
    change(assignment, seats=3)
    first, second = arrive(school_class, 2)
    join(assignment, first)
    seats = opening.seats_for([second.user], 3, "easy", others="open")
    table = opening.open_assigned(assignment, seats)
    page = client_for(student).get(lobby(assignment))
    assertContains(page, first.given_name)
    assertContains(page, reverse("live_class:join-table", args=[assignment.pk, table.pk]))
    tap(student, assignment, table)
    assert table_of(student) == table


def test_the_next_free_table_is_the_fullest(school_class, assignment, student):
    first, second, third = arrive(school_class, 3)
    for users in [first.user], [second.user, third.user]:
        table = opening.open_assigned(
            assignment, opening.seats_for(users, 3, "easy", others="open")
        )
    assert join(assignment, student) == table


def test_a_child_who_is_too_late_for_a_table_is_told_so(school_class, assignment, student):
    table, _same = [join(assignment, child) for child in arrive(school_class, 2)]
    response = tap(student, assignment, table)
    assertContains(response.client.get(response.url), "That table is full. Pick another one.")
    assert not student.user.seats.exists()


def test_a_table_of_another_assignment_cannot_be_chosen(school_class, assignment, student):
    (other,) = arrive(school_class, 1)
    table = join(make_assignment(school_class, opponents="choice"), other)
    assert tap(student, assignment, table).url == lobby(assignment)
    assert not student.user.seats.exists()


def test_a_child_who_waits_to_play_again_is_listed(school_class, assignment, student):
    first, second = arrive(school_class, 2)
    table = seat_together(assignment, first, second)
    play.end_table(table)
    rematch = play_again(table, first.user)
    assertContains(client_for(student).get(lobby(assignment)), first.given_name)
    assert tap(student, assignment, rematch).url == rematch.get_absolute_url()


@pytest.mark.parametrize("how", ["signed out", "closed the page", "unassigned", "moved"])
def test_nobody_is_seated_with_a_child_who_has_gone(how, assignment, student, classmate, outsider):
    sign_in(classmate)
    table = join(assignment, classmate)
    if how == "signed out":
        Student.objects.filter(pk=classmate.pk).sign_out()
    elif how == "closed the page":
        table.seats.update(left_at=timezone.now() - timedelta(minutes=1))
    elif how == "unassigned":
        change(assignment, whole_class=False)
        assignment.students.add(student)
    else:
        change(classmate, school_class=outsider.school_class)
    page = client_for(student).get(lobby(assignment))
    assert page.status_code == 200
    assert not mentions(page, "Ben")
    assert join(assignment, student) != table


def test_a_child_with_an_open_game_goes_back_to_it(assignment, student):
    url = opening.start(assignment, student).get_absolute_url()
    assert tap(student, assignment).url == client_for(student).get(lobby(assignment)).url == url
    assert GameSession.objects.count() == 1


def test_the_last_children_to_sit_do_not_wait_for_nobody(school_class, assignment):
    change(assignment, seats=3)
    for child in arrive(school_class, 5):
        join(assignment, child)
    assert [len(table) for table in tables_now()] == [3, 2]
    assert set(GameSession.objects.values_list("status", flat=True)) == {"playing"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"closed_at": timezone.now()}, "That game is not open now."),
        ({"opens_at": timezone.now() + timedelta(days=1)}, "That game is not open now."),
        ({"opponents": "computer"}, "This one is against the computer."),
    ],
)
def test_an_assignment_that_cannot_be_joined_leads_home(assignment, student, fields, message):
    change(assignment, **fields)
    response = tap(student, assignment)
    assertContains(response.client.get(response.url, follow=True), message, count=1)
    assert client_for(student).get(lobby(assignment)).url == reverse("assignments:home")
    assert not GameSession.objects.exists()


def test_nobody_sits_down_during_a_pause(school_class, assignment, student, classmate):
    sign_in(classmate)
    table = join(assignment, classmate)
    change(school_class, paused=True)
    page = client_for(student).get(lobby(assignment))
    assertContains(page, "Games are paused.")
    assertNotContains(page, "Next free table")
    assert tap(student, assignment).url == tap(student, assignment, table).url == lobby(assignment)
    assert not student.user.seats.exists()


def test_only_those_who_are_assigned_it_get_in(assignment, student, classmate, outsider, teacher):
    change(assignment, whole_class=False)
    assignment.students.add(student)
    for person in classmate, outsider, teacher:
        assert client_for(person).get(lobby(assignment)).status_code == 404
        assert tap(person, assignment).status_code == 404
    assert not GameSession.objects.exists()


def test_a_refresh_is_answered_only_when_something_has_changed(assignment, student, classmate):
    client = client_for(student)
    page = client.get(lobby(assignment))
    assertContains(page, "No classmates are here yet.")
    since = {"since": page.context["feed"].revision}
    assert client.get(lobby(assignment), since).status_code == 204
    tap(classmate, assignment)
    part = client.get(lobby(assignment), since, headers={"HX-Request": "true"})
    assertContains(part, "Ben")
    assertNotContains(part, "<html")
