import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.activities.live_class.joining import join
from classroom.people.models import Student
from games.tables import play
from games.tables.models import GameSession, Seat
from tests import playing
from tests.cast import client_for, make_student
from tests.classroom.activities.live_class.classes import (
    SeatingPage,
    arrive,
    go_idle,
    sign_in,
    table_of,
    tables_now,
)
from tests.classroom.assignments.making import make_assignment, record_game, seat_together


def test_two_presses_start_the_tables_in_the_preview(teacher, school_class, assignment, student):
    children = arrive(school_class, 5)
    page = SeatingPage(teacher, assignment)
    assert not GameSession.objects.exists()
    response = page.start()
    assertContains(page.client.get(response.url), "Everyone is seated, at 3 tables.")
    assert tables_now() == page.plan
    assert set().union(*tables_now()) == {child.pk for child in children}
    assert Seat.objects.filter(kind="computer").count() == 1
    home = client_for(children[0]).get(reverse("assignments:home"))
    assert home.url == table_of(children[0]).get_absolute_url()


def test_23_children_are_paired_three_times_and_one_comes_late(teacher, school_class, assignment):
    arrive(school_class, 23)
    pairs, alone = [], []
    for _lesson in range(3):
        for table in GameSession.objects.filter(finished_at=None):
            play.end_table(table)
        SeatingPage(teacher, assignment).start()
        pairs += [frozenset(table) for table in tables_now() if len(table) == 2]
        alone += [frozenset(table) for table in tables_now() if len(table) == 1]
    assert (len(set(pairs)), len(set(alone))) == (33, 3)

    (latecomer,) = arrive(school_class, 1)
    client_for(latecomer).post(reverse("live_class:join", args=[assignment.pk]))
    assert table_of(latecomer).status == "playing"
    assert not GameSession.objects.filter(status="waiting").exists()


def test_seating_again_seats_latecomers_and_moves_nobody_else(teacher, school_class, assignment):
    arrive(school_class, 4)
    SeatingPage(teacher, assignment).start()
    before = tables_now()
    late = arrive(school_class, 2)
    SeatingPage(teacher, assignment).start()
    assert tables_now() == [*before, {child.pk for child in late}]
    assert GameSession.objects.count() == 3


def test_a_child_who_signs_in_during_the_preview_is_seated(
    teacher, school_class, assignment, student
):
    arrive(school_class, 3)
    page = SeatingPage(teacher, assignment)
    sign_in(student)
    page.start()
    assert [len(table) for table in tables_now()] == [2, 2]


def test_the_teacher_says_who_is_here(teacher, school_class, assignment, student):
    kept, _sent_out = arrive(school_class, 2)
    page = SeatingPage(teacher, assignment)
    page.submit(present=[kept.pk, student.pk])
    page.start()
    assert tables_now() == [{kept.pk, student.pk}]


def test_an_excused_child_is_left_out_unless_checked(teacher, school_class, assignment):
    playing_today, excused = arrive(school_class, 2)
    assignment.adjustments.create(student=excused, excused=True)
    SeatingPage(teacher, assignment).start()
    assert tables_now() == [{playing_today.pk}]


def test_two_children_swap_seats(teacher, school_class, assignment):
    arrive(school_class, 4)
    page = SeatingPage(teacher, assignment)
    a, b, c, d, *_spare = page.response.context["places"]
    assertContains(page.submit(pick=1), 'aria-pressed="true"', count=1)
    assertNotContains(page.submit(pick=2), 'aria-pressed="true"')
    page.start()
    assert tables_now() == sorted([{a, c}, {b, d}], key=min)


def test_a_child_is_moved_to_the_spare_table(teacher, school_class, assignment):
    first, second = arrive(school_class, 2)
    page = SeatingPage(teacher, assignment)
    page.submit(pick=page.place_of(first))
    page.submit(pick=2)
    page.start()
    assert tables_now() == [{first.pk}, {second.pk}]


def test_similar_scores_are_recent_ones_and_are_not_shown(teacher, school_class, assignment):
    a, b, c, d = arrive(school_class, 4)
    earlier = make_assignment(school_class)
    for child, scores in {a: [0] * 8 + [97] * 10, b: [61], c: [93], d: [67]}.items():
        for score in scores:
            record_game(earlier, child, score)
    page = SeatingPage(teacher, assignment)
    page.submit(method="similar")
    assert page.plan == [{a.pk, c.pk}, {b.pk, d.pk}]
    assertNotContains(page.response, ">97")
    page.submit(method="mixed")
    assert {a.pk, c.pk} not in page.plan


def test_a_game_under_way_is_resumed_untouched(teacher, school_class, assignment):
    first, second, third, fourth = arrive(school_class, 4)
    table = seat_together(assignment, first, second)
    playing.move(table, 0, playing.choose_move(table, 0))
    go_idle(table, minutes=24 * 60)
    page = SeatingPage(teacher, assignment)
    assertContains(page.response, "1 game is already under way")
    page.start()
    assert tables_now() == [{first.pk, second.pk}, {third.pk, fourth.pk}]
    assert table_of(first).state == table.state
    assert Student.objects.filter(called_to=table).count() == 2
    assert not any(seat.is_idle for seat in table_of(first).seating)


def test_a_stand_in_plays_for_a_partner_who_is_away(teacher, assignment, student, classmate):
    sign_in(student)
    table = seat_together(assignment, student, classmate)
    page = SeatingPage(teacher, assignment)
    assertContains(page.response, "until they take their seat back: Ben.")
    page.start()
    table.reload()
    assert [seat.stand_in for seat in table.seating] == [False, True]


def test_a_waiting_table_is_dissolved_and_its_screen_follows(teacher, school_class, assignment):
    first, _second = arrive(school_class, 2)
    waiting = join(assignment, first)
    SeatingPage(teacher, assignment).start()
    assert [len(table) for table in tables_now()] == [2]
    screen = client_for(first).get(waiting.get_absolute_url())
    assert screen.url == table_of(first).get_absolute_url()


def test_games_are_ended_on_request_and_once_only(teacher, school_class, assignment):
    for child in arrive(school_class, 4):
        seat_together(assignment, child)
    page = SeatingPage(teacher, assignment)
    page.submit(ending=page.input("ending"))
    for _press in range(2):
        page.start()
        assert tables_now() == page.plan
        assert GameSession.objects.filter(status="ended").count() == 4
        assert GameSession.objects.count() == 6


def test_a_child_who_starts_a_game_during_the_preview_keeps_it(teacher, school_class, assignment):
    quick, *_others = arrive(school_class, 4)
    page = SeatingPage(teacher, assignment)
    table = seat_together(assignment, quick)
    page.start()
    assert table_of(quick) == table
    assert sorted(map(len, tables_now())) == [1, 1, 2]


def test_nobody_else_can_be_seated_and_no_other_game_ended(
    teacher, school_class, assignment, student, outsider
):
    assignment.whole_class = False
    assignment.save()
    assignment.students.add(student)
    unassigned = make_student(school_class, "Cy")
    elsewhere = seat_together(make_assignment(outsider.school_class), outsider)
    ids = [student.pk, outsider.pk, unassigned.pk]
    SeatingPage(teacher, assignment).start(present=ids, places=ids, ending=elsewhere.pk)
    assert tables_now() == [{student.pk}, {outsider.pk}]
    assert table_of(outsider) == elsewhere


@pytest.mark.parametrize(
    "fields",
    [
        {"places": "x"},
        {"places": "7 7"},
        {"present": "9" * 5000},
        {"method": "by height"},
        {"picked": 0, "pick": 99},
        {"pick": -1},
        {"present": []},
    ],
)
def test_a_plan_that_makes_no_sense_seats_nobody(teacher, school_class, assignment, fields):
    arrive(school_class, 2)
    response = SeatingPage(teacher, assignment).start(**fields)
    assertContains(response, 'role="alert"', status_code=422)
    assert not GameSession.objects.exists()


@pytest.mark.parametrize("fields", [{"opponents": "computer"}, {"closed_at": timezone.now()}])
def test_an_assignment_that_changed_during_the_preview_seats_nobody(
    teacher, school_class, assignment, fields
):
    arrive(school_class, 2)
    page = SeatingPage(teacher, assignment)
    school_class.assignments.update(**fields)
    assertContains(page.start(), "Nobody can be seated for Practice")
    assert not GameSession.objects.exists()
