"""A child's pages: the teacher's, the family's and their own."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.people import enrollment
from classroom.people.models import Student
from tests.classroom.assignments.making import make_assignment
from tests.classroom.reports.making import get, record_answers, record_totals, table_rows
from tests.playing import play_out
from tests.reading import mentions, words


def test_a_child_who_moved_keeps_their_history(
    teacher, other_teacher, student, outsider, assignment
):
    make_assignment(student.school_class, title="Never begun")
    record_answers(assignment, student, "9 − 4 = 13 added_instead", "1 + 1 = 2")
    enrollment.move(student, outsider.school_class)
    student = Student.objects.get(pk=student.pk)

    for name in ("reports:student", "reports:family"):
        page = get(other_teacher, name, student)
        assert ["Practice", "", "50", "0 wins", "Done"] in table_rows(page)
        assert "Never begun" not in page.text
    assert "9 − 4 = 13" in words(get(other_teacher, "reports:student", student))
    work = get(other_teacher, "reports:work", assignment, student)
    assert "Score 50" in words(work)
    assert reverse("assignments:adjust", args=[assignment.pk, student.pk]) not in work.text
    assert "1 answer right" in get(student, "reports:progress").text
    assert get(teacher, "reports:student", student).status_code == 404


def test_a_family_s_sheet_is_about_their_child_alone(teacher, student, classmate, assignment):
    record_answers(assignment, student, "7 × 8 = 54", "8 × 7 = 49", "1 + 1 = 2", "1 + 2 = 3")
    record_answers(assignment, classmate, "6 × 6 = 35", "6 × 6 = 35")
    student.language = "es"
    student.save()

    sheets = get(teacher, "reports:families", student.school_class).text.split("<article")[1:]
    assert ['lang="es"' in sheet for sheet in sheets] == [True, False]
    assert "8 × 7" in sheets[0]
    assert "6 × 6" not in sheets[0]
    assert not mentions(sheets[0], "Ben")
    assert "Multiplication 0 of 2 Worth practicing 6 × 6" in words(sheets[1])
    alone = get(teacher, "reports:family", classmate).text.split("<article")[1:]
    assert alone == sheets[1:]


def test_a_family_s_sheet_lists_the_child_s_latest_assignments(teacher, student, classmate):
    for title in "ABCDEFG":
        make_assignment(student.school_class, title=title)
    for title, child in (("Ada’s", student), ("Ben’s", classmate)):
        make_assignment(student.school_class, title=title, whole_class=False).students.add(child)
    titles = [row[0] for row in table_rows(get(teacher, "reports:family", student))[1:]]
    assert titles == ["Ada’s", *"GFEDC"]


def test_work_still_to_come_does_not_push_results_off_a_family_s_sheet(teacher, student):
    def assign(title, opened_days_ago):
        opens_at = timezone.now() - timedelta(days=opened_days_ago)
        due_at = opens_at + timedelta(days=7)
        return make_assignment(student.school_class, title=title, opens_at=opens_at, due_at=due_at)

    record_totals(assign("Finished", 20), student, 9)
    assign("Missed", 10)
    for title in "ABCDEFG":
        assign(title, 1)
    titles = [row[0] for row in table_rows(get(teacher, "reports:family", student))[1:]]
    assert titles == [*"GFED", "Missed", "Finished"]


def test_a_child_sees_their_own_bests_and_nobody_else_s(student, classmate, assignment):
    record_totals(assignment, student, 7, outcome="won")
    record_totals(assignment, student, 9)
    record_totals(assignment, student, 10, set_aside=True)
    record_totals(assignment, student, 0, 0)  # Earns 100 for finishing.
    record_totals(assignment, classmate, 10)

    page = words(get(student, "reports:progress"))
    assert "You got 16 answers right on the first try!" in page
    assert "Games played 3 Games won 1" in page
    assert "Beat the Dealer 90 My best score Most right in one game: 9" in page
    assert "Ben" not in page


def test_a_child_can_step_through_their_finished_games(student, assignment):
    assert "Play a game" in get(student, "reports:progress").text
    finished = play_out(opening.start(assignment, student))
    unfinished = opening.start(assignment, student)
    page = get(student, "reports:progress").text
    assert reverse("tables:replay", args=[finished.pk]) in page
    assert reverse("tables:replay", args=[unfinished.pk]) not in page


def test_the_child_s_page_is_for_children(teacher, client):
    assert get(teacher, "reports:progress").status_code == 404
    assert client.get(reverse("reports:progress")).url == reverse("people:front")
