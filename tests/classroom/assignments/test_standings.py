from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.standings import Status, standing, standings
from tests.cast import make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.playing import play_out


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_not_started_is_blank_even_when_missing_games_count_as_zero(assignment, student):
    found = standing(assignment, student)
    assert found.status == Status.NOT_STARTED
    assert (found.score, found.grade(), found.grade(missing_as_zero=True)) == (None, None, None)


def test_an_open_game_is_in_progress_and_still_blank(assignment, student):
    table = opening.start(assignment, student)
    found = standing(assignment, student)
    assert (found.status, found.open_table_id) == (Status.IN_PROGRESS, table.pk)
    assert found.grade(missing_as_zero=True) is None


def test_too_few_games_show_the_mean_so_far_and_export_blank(school_class, student):
    assignment = make_assignment(school_class, games_required=3)
    for score in (90, 60):
        record_game(assignment, student, score)
    found = standing(assignment, student)
    assert (found.status, found.score, found.games_counted) == (Status.IN_PROGRESS, 75, 2)
    assert found.grade() is None
    assert found.grade(missing_as_zero=True) == 50


def test_the_score_is_the_mean_of_the_best_games_and_wins_are_beside_it(assignment, student):
    record_game(assignment, student, 40, outcome="won")
    best = [record_game(assignment, student, score, outcome="lost").pk for score in (100, 70)]
    found = standing(assignment, student)
    assert (found.status, found.score, found.grade()) == (Status.DONE, 85, 85)
    assert (found.games_played, found.best_seat_ids, found.wins) == (3, tuple(best), 1)


def test_a_score_of_zero_is_not_blank(assignment, student):
    for _ in range(2):
        record_game(assignment, student, 0)
    assert standing(assignment, student).grade() == 0


def test_games_set_aside_or_too_short_do_not_count(assignment, student):
    record_game(assignment, student, 100, set_aside=True)
    record_game(assignment, student, None)
    assert standing(assignment, student).status == Status.NOT_STARTED


def test_a_real_game_counts(assignment, student):
    table = play_out(opening.start(assignment, student))
    found = standing(assignment, student)
    assert table.seating[0].score > 0
    assert (found.score, found.has_open_game) == (table.seating[0].score, False)


@pytest.mark.parametrize(("finished", "late"), [([9, 8, 1], False), ([9, 2, 1], True)])
def test_late_goes_by_the_nth_game_to_finish_not_by_the_best(assignment, student, finished, late):
    assignment.due_at = days_ago(5)
    for days, score in zip(finished, (10, 20, 100), strict=True):
        record_game(assignment, student, score, finished_at=days_ago(days))
    assert standing(assignment, student).late is late


def test_more_time_is_for_one_child_only(assignment, student, classmate):
    assignment.due_at = days_ago(5)
    assignment.adjustments.create(student=student, due_at=days_ago(-1))
    assert [standing(assignment, each).overdue for each in (student, classmate)] == [False, True]
    for each in (student, classmate) * 2:
        record_game(assignment, each, 80)
    assert [standing(assignment, each).late for each in (student, classmate)] == [False, True]


def test_more_time_never_becomes_less_when_the_classs_date_moves(assignment, student):
    assignment.adjustments.create(student=student, due_at=days_ago(3))
    assignment.due_at = days_ago(-4)
    assert standing(assignment, student).due_at == assignment.due_at


def test_an_override_is_the_grade_even_when_it_is_zero(assignment, student):
    record_game(assignment, student, 80)
    assignment.adjustments.create(student=student, score=0, comment="Copied")
    found = standing(assignment, student)
    assert (found.status, found.grade(), found.earned) == (Status.DONE, 0, 80)
    assert (found.overridden, found.comment) == (True, "Copied")


def test_an_excused_child_has_no_score_and_owes_nothing(assignment, student):
    record_game(assignment, student, 80)
    assignment.adjustments.create(student=student, excused=True)
    found = standing(assignment, student)
    assert (found.status, found.score, found.owed) == (Status.EXCUSED, None, False)
    assert found.grade(missing_as_zero=True) is None


def test_narrowing_an_assignment_keeps_work_and_asks_for_no_more(assignment, student, classmate):
    record_game(assignment, student, 80)
    assignment.whole_class = False
    found = standing(assignment, student)
    assert (found.score, found.owed, found.playable) == (80, False, False)
    assert found.grade(missing_as_zero=True) is None
    assert standing(assignment, classmate).status == Status.NOT_ASSIGNED


def test_a_child_who_moves_class_keeps_their_score(assignment, student, teacher):
    for score in (80, 90):
        record_game(assignment, student, score)
    student.school_class = make_class(teacher, "Room 9")
    found = standing(assignment, student)
    assert (found.grade(), found.assigned) == (85, False)


def test_any_number_of_pairs_takes_four_queries(school_class, django_assert_num_queries):
    students = [make_student(school_class, f"Child {number}") for number in range(4)]
    assignments = [make_assignment(school_class) for _ in range(3)]
    for assignment, student in zip(assignments, students, strict=False):
        record_game(assignment, student, 50)
        assignment.adjustments.create(student=student, comment="Seen")
    assignments[0].whole_class = False
    assignments[0].students.set(students)
    with django_assert_num_queries(4):
        found = standings(assignments, students)
    assert len(found) == 12
    assert [each.grade() for each in found.values()].count(50) == 3
