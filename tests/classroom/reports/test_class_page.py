from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Adjustment, Assignment
from tests.cast import client_for, make_student
from tests.classroom.assignments.making import make_assignment
from tests.classroom.reports.making import assign_preset, get, record_answers, record_totals
from tests.reading import words


@pytest.fixture
def quad(school_class):
    return assign_preset(school_class, "quad-add-subtract")


def advice_for(teacher, student):
    """Where the class page puts this child, and the preset that it offers them."""
    advice = get(teacher, "reports:class", student.school_class).context["advice"]
    for kind in ("easier", "harder"):
        for suggestion in getattr(advice, kind):
            if student in [finding.student for finding in suggestion.findings]:
                return kind, suggestion.preset and suggestion.preset.key
    return "well placed" if student in advice.well_placed else "too soon"


def assign(teacher, school_class, preset, *students):
    url = reverse("reports:assign-preset", args=[school_class.pk])
    data = {"preset": preset, "student": [student.pk for student in students]}
    return client_for(teacher).post(url, data, follow=True)


@pytest.mark.parametrize(
    ("games", "right", "asked", "best_play", "expected"),
    [
        (3, 69, 100, 100, ("easier", "quad-small-numbers")),
        (3, 100, 100, 49, ("easier", "quad-small-numbers")),
        (3, 70, 100, 50, "well placed"),
        (3, 89, 100, 100, "well placed"),
        (3, 100, 100, 84, "well placed"),
        (3, 90, 100, 85, ("harder", "quad-big-targets")),
        (3, 0, 0, 0, ("easier", "quad-small-numbers")),
        (1, 0, 11, 100, "too soon"),
        (1, 0, 12, 100, ("easier", "quad-small-numbers")),
        (1, 20, 20, 100, "too soon"),
        (0, 0, 0, None, "too soon"),
    ],
)
def test_who_needs_what(teacher, student, quad, games, right, asked, best_play, expected):
    for _game in range(games):
        record_totals(quad, student, right, asked, best_play)
    assert advice_for(teacher, student) == expected


def test_the_reason_is_given_and_thin_evidence_is_called_so(teacher, school_class, student, quad):
    record_totals(quad, student, 10, 20, 75)
    page = words(get(teacher, "reports:class", school_class))
    assert "Ada Early sign 50% accuracy, 75% best play in 1 game" in page
    record_totals(quad, student, 10, 20, 75)
    record_totals(quad, student, 10, 20, 75)
    page = words(get(teacher, "reports:class", school_class))
    assert "Ada 50% accuracy, 75% best play in 3 games Assign Quad: Small numbers" in page


def test_only_the_preset_played_last_is_judged(teacher, school_class, student, quad):
    record_totals(quad, student, 0, 20)
    easiest = assign_preset(school_class, "quad-small-numbers")
    record_totals(easiest, student, 20, 20)
    assert advice_for(teacher, student) == "too soon"


def test_editing_an_assignment_does_not_change_the_preset_of_its_games(teacher, student, quad):
    record_totals(quad, student, 0, 20)
    Assignment.objects.update(preset="quad-fractions", options={"arithmetic": "fractions"})
    assert advice_for(teacher, student) == ("easier", "quad-small-numbers")


def test_a_child_who_struggles_at_the_easiest_preset_is_still_shown(teacher, school_class, student):
    record_totals(assign_preset(school_class, "quad-small-numbers"), student, 0, 20)
    assert advice_for(teacher, student) == ("easier", None)
    assert "no easier preset" in get(teacher, "reports:class", school_class).text


def test_a_game_set_aside_says_nothing_about_a_child(teacher, school_class, student, quad):
    record_answers(quad, student, *["9 − 4 = 13 added_instead"] * 12, set_aside=True)
    assert advice_for(teacher, student) == "too soon"
    assert "9 − 4" not in get(teacher, "reports:class", school_class).text


def test_one_click_assigns_the_preset_once(teacher, school_class, student, classmate, quad):
    record_totals(quad, student, 0, 20)
    page = words(assign(teacher, school_class, "quad-small-numbers", student))
    again = words(assign(teacher, school_class, "quad-small-numbers", student))

    assert Assignment.objects.given_to(student).get(preset="quad-small-numbers").due_at
    assert list(Assignment.objects.given_to(classmate)) == [quad]
    assert "is assigned to 1 child" in page
    assert "Ada Assigned" in page
    assert "Assign Quad: Small numbers" not in page
    assert "They have that to do already." in again


def test_what_cannot_be_assigned_is_refused(
    teacher, other_teacher, school_class, student, outsider
):
    preset = "quad-fractions"
    assert "no longer in this class" in assign(teacher, school_class, preset, outsider).text
    assert "at least one child" in assign(teacher, school_class, preset).text
    assert "no such preset" in assign(teacher, school_class, "chess", student).text
    assert assign(other_teacher, school_class, preset, student).status_code == 404
    assert not Assignment.objects.exists()


def test_not_started_names_only_those_who_could_have(teacher, school_class, student, classmate):
    now = timezone.now()
    due = make_assignment(school_class, due_at=now + timedelta(days=1))
    make_assignment(school_class, opens_at=now + timedelta(days=1))
    make_assignment(school_class, closed_at=now)
    record_totals(due, classmate, 10)
    Adjustment.objects.create(
        assignment=due, student=make_student(school_class, "Cy"), excused=True
    )

    (column,) = get(teacher, "reports:class", school_class).context["unstarted"]
    assert (column.assignment, column.not_started) == (due, [student])


def test_facts_and_slips_to_reteach_name_the_children(teacher, student, classmate, quad):
    record_answers(quad, student, "9 − 4 = 13 added_instead", "7 + 8 = 14 off_by_one", "9 − 4 = 5")
    record_answers(quad, classmate, "9 − 4 = 13 added_instead", "9 − 4 = 13 added_instead")
    page = words(get(teacher, "reports:class", student.school_class))
    assert "Facts to reteach 9 − 4 Missed 3 of 4 Ben , Ada Most common slips" in page
    assert "Added instead of subtracted 3 times 9 − 4 = 13 (it is 5) Ben , Ada Off by one" in page


def test_a_new_class_is_shown_its_next_step(teacher, school_class):
    assert "Add students" in get(teacher, "reports:class", school_class).text
    make_student(school_class, "Ada")
    assert "Print cards" in get(teacher, "reports:class", school_class).text
    make_assignment(school_class)
    assert "Three steps" not in get(teacher, "reports:class", school_class).text
