"""A child's pages: the teacher's, the family's and their own."""

from django.urls import reverse

from classroom.assignments import opening
from classroom.learning import storing
from classroom.people import enrollment
from classroom.people.models import Student
from classroom.reports.family import KITCHEN_GAMES
from games.engine.skills import SKILLS
from tests.cast import client_for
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

    page = get(other_teacher, "reports:student", student)
    assert ["Practice", "", "50", "0 wins", "Done"] in table_rows(page)
    assert "Never begun" not in page.text
    assert "9 − 4 = 13 Added instead" in words(page)
    work = get(other_teacher, "reports:work", assignment, student)
    assert "Score 50" in words(work)
    assert reverse("assignments:adjust", args=[assignment.pk, student.pk]) not in work.text
    assert "You played 1 game!" in get(student, "reports:progress").text
    assert get(teacher, "reports:student", student).status_code == 404


def test_a_family_s_sheet_is_about_their_child_alone(teacher, student, classmate, assignment):
    record_answers(assignment, student, "7 × 8 = 54", "8 × 7 = 49", "1 + 1 = 2", "1 + 2 = 3")
    record_answers(assignment, classmate, "6 × 6 = 35", "6 × 6 = 35")
    student.language = "es"
    student.save()

    sheets = get(teacher, "reports:families", student.school_class).text.split("<article")[1:]
    assert ['lang="es"' in sheet for sheet in sheets] == [True, False]
    assert "7 × 8 = 56" in sheets[0]
    assert "6 × 6" not in sheets[0]
    assert not mentions(sheets[0], "Ben")
    assert "Worth practicing: 6 × 6 = 36" in words(sheets[1])
    alone = get(teacher, "reports:family", classmate).text.split("<article")[1:]
    assert alone == sheets[1:]


def test_every_skill_has_a_game_for_the_kitchen_table(teacher, student):
    assert sorted(key for keys in KITCHEN_GAMES.values() for key in keys) == sorted(SKILLS)
    assert "has not played yet" in get(teacher, "reports:family", student).text
    games = set()
    for first, *_others in KITCHEN_GAMES.values():
        storing.change([student], "pin", first)
        games.add(words(get(teacher, "reports:family", student)).partition("An ace is 1.")[2])
    assert len(games) == len(KITCHEN_GAMES)


def test_a_specialist_sees_their_child_and_no_grade(
    teacher, other_teacher, student, classmate, assignment
):
    record_answers(assignment, student, "7 × 8 = 54")
    url = reverse("practice:supports", args=[student.pk])
    client_for(teacher).post(url, {"specialists": other_teacher.pk})

    assert mentions(get(other_teacher, "people:classes"), "Ada")
    page = get(other_teacher, "reports:student", student)
    assert "Facts to mend 7 × 8" in words(page)
    assert not any(
        text in page.text for text in (assignment.title + "<", student.school_class.spaced_code)
    )
    assert get(other_teacher, "reports:student", classmate).status_code == 404
    client_for(other_teacher).post(url, {"minutes": 5})
    assert list(student.specialists.all()) == [other_teacher]

    client_for(teacher).post(url, {})
    assert get(other_teacher, "reports:student", student).status_code == 404


def test_a_child_sees_their_own_bests_and_nobody_else_s(student, classmate, assignment):
    record_totals(assignment, student, 7, outcome="won")
    record_totals(assignment, student, 9)
    record_totals(assignment, student, 10, set_aside=True)
    record_totals(assignment, student, 0, 0)  # Earns 100 for finishing.
    record_totals(assignment, classmate, 10)

    page = words(get(student, "reports:progress"))
    assert "You played 3 games!" in page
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
