"""A child who changes class takes their grades along, and strands nobody."""

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.standings import standing
from classroom.people import enrollment
from classroom.reports.gradebook import class_gradebook
from games.tables.models import GameSession, Seat
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game, seat_together
from tests.classroom.reports.making import csv_rows, get, record_answers, table_rows
from tests.playing import play_out
from tests.reading import words


@pytest.fixture
def on_paper(school_class, assignment):
    return make_assignment(school_class, title="Paper")


@pytest.fixture
def new_class(student, classmate, outsider, assignment, on_paper):
    """Ada earns a 50 and is given a 90, and then joins Zed."""
    record_answers(assignment, student, "1 + 1 = 2", "1 + 2 = 4")
    record_answers(assignment, classmate, "5 + 5 = 10")
    on_paper.adjustments.create(student=student, score=90, comment="Seen")
    student.sis_id = "a1"
    student.save()
    enrollment.move(student, outsider.school_class)
    return outsider.school_class


def exported(teacher, school_class, kind):
    return csv_rows(
        get(teacher, "reports:export", school_class, format=kind, with_blanks=1).content
    )


def fresh(table):
    return GameSession.objects.get(pk=table.pk)


def test_the_old_class_keeps_the_row(teacher, school_class, student, assignment, new_class):
    assert table_rows(get(teacher, "reports:gradebook", school_class))[1:] == [
        ["Ben Sample", "100", "100 0 wins", "Not started"],
        ["Ada Sample Moved", "70", "50 0 wins", "90 Overridden"],
        ["Class average", "", "75 2 of 2 done", "90 1 of 2 done"],
    ]
    assert exported(teacher, school_class, "gradebook-csv")[2][:4] == [
        "Ada Sample",
        "a1",
        "50",
        "90",
    ]
    listed = table_rows(get(teacher, "admin:reports_assignmentscores_changelist", q="Practice"))
    assert listed[1][-2:] == ["2 of 2", "75"]
    assert "2 of 2" in get(teacher, "assignments:list", school_class).text
    assert "Ada Sample Moved Done" in words(get(teacher, "assignments:detail", assignment))

    assert [row[0] for row in exported(teacher, school_class, "canvas")[2:]] == ["Sample, Ben"]
    assert "Moved to another class" in get(teacher, "reports:export", school_class).text


@pytest.mark.parametrize("deleted", [False, True])
def test_the_new_class_gets_the_grades(
    other_teacher, school_class, student, on_paper, new_class, deleted
):
    if deleted:
        enrollment.erase_class(school_class)
    assert table_rows(get(other_teacher, "reports:gradebook", new_class))[:3] == [
        ["Student By last name", "Average", "Practice From Room 1", "Paper From Room 1"],
        ["Ada Sample", "70", "50 0 wins", "90 Overridden"],
        ["Zed Sample", "", "", ""],
    ]
    heading, ada, _zed = exported(other_teacher, new_class, "gradebook-csv")
    assert (heading[2:4], ada[2:4]) == (["Practice (Room 1)", "Paper (Room 1)"], ["50", "90"])
    assert exported(other_teacher, new_class, "canvas")[2][-2:] == ["50", "90"]
    assert exported(other_teacher, new_class, "moodle")[1] == ["a1", "50", "90"]
    answers = exported(other_teacher, new_class, "answers-csv")[1:]
    assert [(row[0], row[2]) for row in answers] == [("Ada Sample", "Room 1")] * 2
    assert "Average of finished work: 70" in get(other_teacher, "reports:student", student).text
    assert "90 Overridden" in words(get(other_teacher, "reports:student", student))
    assert "Seen" in get(other_teacher, "reports:work", on_paper, student).text


def test_the_old_teacher_can_still_correct_their_own_grades(
    teacher, student, assignment, on_paper, new_class
):
    desk = client_for(teacher)
    page = get(teacher, "reports:work", on_paper, student)
    assert "Room 2" not in page.text
    url = reverse("assignments:adjust", args=[on_paper.pk, student.pk])
    desk.post(url, {"score": 95, "comment": "Seen again"})
    desk.post(reverse("assignments:set-aside", args=[student.user.seats.get().pk]))
    assert [standing(work, student).score for work in (assignment, on_paper)] == [None, 95]


def test_the_old_teacher_sees_no_later_work(teacher, school_class, student, outsider, new_class):
    later = make_assignment(new_class, title="Later")
    record_game(later, outsider, 11)
    seat = record_game(later, student, 33)
    enrollment.move(outsider, school_class)

    rows = table_rows(get(teacher, "reports:gradebook", school_class))
    assert (rows[2][2], rows[3][:3]) == ("11 0 wins", ["Ada Sample Moved", "70", ""])
    assert get(teacher, "reports:work", later, student).status_code == 404
    url = reverse("assignments:set-aside", args=[seat.pk])
    assert client_for(teacher).post(url).status_code == 404


def test_a_new_year_starts_a_clean_gradebook(
    teacher, other_teacher, school_class, student, outsider, assignment
):
    record_game(assignment, student, 80)
    school_class.archive()
    enrollment.move(student, outsider.school_class)
    assert exported(other_teacher, outsider.school_class, "gradebook-csv")[0][2:] == []
    assert exported(teacher, school_class, "canvas")[2][-1] == "80"
    report = words(get(other_teacher, "reports:student", student))
    assert "Assignments of earlier years (1)" in report
    assert "Average of finished work" not in report


def test_the_partner_goes_on(student, classmate, outsider, assignment):
    table = seat_together(assignment, student, classmate)
    enrollment.move(student, outsider.school_class)
    assert [seat.stand_in for seat in fresh(table).seating] == [True, False]
    assert play_out(fresh(table)).seating[1].score is not None


def test_a_waiting_table_gets_its_seat_back(student, classmate, outsider, assignment):
    seats = opening.seats_for([student.user, classmate.user], 3, "easy", others=Seat.Kind.OPEN)
    table = opening.open_assigned(assignment, seats)
    enrollment.move(student, outsider.school_class)
    assert [seat.kind for seat in fresh(table).seating] == ["open", "person", "open"]


def test_games_nobody_could_return_to_end(school_class, student, classmate, outsider, on_paper):
    cy = make_student(school_class, "Cy")
    shared, alone = seat_together(on_paper, student, classmate), opening.start(on_paper, cy)
    free = opening.start_unassigned(
        school_class, "free", "quad", {}, opening.seats_for([cy.user], 2, "easy")
    )
    enrollment.move_all([student, classmate, cy], outsider.school_class)
    assert [fresh(table).status for table in (shared, alone, free)] == ["ended", "ended", "playing"]
    assert (
        class_gradebook(outsider.school_class).columns == class_gradebook(school_class).rows == []
    )


def test_the_new_teacher_s_admin_has_the_earlier_work(
    other_teacher, student, assignment, new_class
):
    for query in ({}, {"class": new_class.pk}, {"assignment": assignment.pk}, {"q": "Practice"}):
        games = table_rows(get(other_teacher, "admin:reports_gamescore_changelist", **query))
        assert [row[1:4] for row in games[1:]] == [["Ada Sample", "Room 1", "Practice"]]
    assert (
        get(other_teacher, "admin:reports_gamescore_change", student.user.seats.get()).status_code
        == 200
    )
    scores = table_rows(get(other_teacher, "admin:reports_assignmentscores_change", assignment))
    assert [row[:2] for row in scores[1:]] == [["Ada Sample", "50"]]
    for action in ("answers_csv", "gradebook_csv"):
        form = {"action": action, "index": 0, "_selected_action": assignment.pk}
        file = client_for(other_teacher).post("/admin/reports/assignmentscores/", form).text
        assert ("Ada Sample" in file, "Ben" in file) == (True, False)


def test_a_move_by_mistake_leaves_overdue_work_overdue(school_class, student, outsider):
    overdue = make_assignment(school_class, due_at=timezone.now())
    enrollment.move(student, outsider.school_class)
    missed = make_assignment(school_class, due_at=timezone.now())
    enrollment.move(student, school_class)
    assert standing(overdue, student).overdue
    assert not standing(missed, student).assigned


def test_the_end_of_the_year_changes_nothing_in_its_gradebook(
    other_teacher, student, outsider, new_class
):
    make_assignment(new_class, title="Missed", due_at=timezone.now())
    before = exported(other_teacher, new_class, "gradebook-csv")
    new_class.archive()
    enrollment.move_all([student, outsider], make_class(other_teacher, "Next year"))
    assert exported(other_teacher, new_class, "gradebook-csv") == before
