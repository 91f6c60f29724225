"""The class's first page, and its standards."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from tests.cast import client_for, make_student
from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.practice.days import answer_on
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import assign_preset, csv_rows, get, record_answers, table_rows
from tests.playing import view_of
from tests.reading import mentions, words

SEVENS = ("7 × 8 = 54", "7 × 6 = 43", "7 × 9 = 61")


def today(teacher, school_class):
    return get(teacher, "reports:class", school_class)


def test_a_new_class_is_shown_its_next_step(teacher, school_class):
    adding = reverse("rosters:add-students", args=[school_class.pk])
    assert adding in today(teacher, school_class).text
    make_student(school_class, "Ada")
    page = today(teacher, school_class).text
    assert adding not in page
    for route in ("people:cards", "practice:plan", "people:class-settings"):
        assert reverse(route, args=[school_class.pk]) in page


def test_it_says_who_has_practiced_and_who_needs_the_teacher(teacher, school_class):
    turn_on(school_class)
    done, lost, _away = children = [make_student(school_class, name) for name in ("Al", "Bo", "Cy")]
    sign_in(*children)
    lately = timezone.now() - timedelta(minutes=4)
    answer_on(done, school_class.today, began_at=lately)
    answer_on(lost, school_class.today, right=0, missing=["7 × 8"] * 10, began_at=lately)

    page = words(today(teacher, school_class))
    assert "Bo needs you now. Missing most answers" in page
    assert "Al Done Bo Stuck Cy Not started" in page


def test_groups_are_small_and_lead_to_their_lesson(teacher, school_class, assignment):
    children = [make_student(school_class, f"Child{number}") for number in range(9)]
    for child in children[:7]:
        record_answers(assignment, child, *SEVENS)
    record_answers(assignment, children[7], "15 − 7 = 9", "14 − 6 = 7", "13 − 8 = 4")
    record_answers(assignment, children[8], "7 × 8 = 54", "7 × 6 = 42")

    groups = today(teacher, school_class).context["groups"]
    assert [(group.skill.key, len(group.ids)) for group in groups] == [
        ("times-6-9", 6),
        ("within-20", 1),
    ]
    query = {"skill": "times-6-9", "student": groups[0].ids}
    lesson = get(teacher, "lessons:small-group", school_class, **query)
    assert mentions(lesson, "Child0")
    assert any(f"{fact} 56" in words(lesson) for fact in ("7 × 8", "8 × 7"))


def test_a_game_set_aside_says_nothing_about_a_child(teacher, school_class, student, assignment):
    seat = record_answers(assignment, student, *SEVENS)
    url = reverse("assignments:set-aside", args=[seat.pk])
    for aside, groups in ((1, 0), (0, 1)):
        client_for(teacher).post(url, {"set_aside": aside})
        assert len(today(teacher, school_class).context["groups"]) == groups


def test_thin_evidence_is_called_so(teacher, school_class, student, assignment):
    def mark():
        return table_rows(get(teacher, "reports:standards", school_class, grade=3))[1][1]

    assert mark() == "Not yet"
    record_answers(assignment, student, *SEVENS)
    assert mark() == "Working on it few answers"
    row = csv_rows(get(teacher, "reports:export", school_class, format="standards-csv").content)[1]
    assert row[3:9] == [
        "3.OA.C.7",
        "Multiply and divide within 100",
        "Working on it",
        "yes",
        "3",
        "0",
    ]


def test_one_click_deals_each_child_their_own_missed_facts(
    teacher, school_class, student, classmate
):
    played = assign_preset(school_class, "quad-times-6-9")
    record_answers(played, student, "8 × 7 = 54", "9 + 4 = 12")
    record_answers(played, classmate, "54 ÷ 9 = 7")
    assert "2 children have facts" in words(get(teacher, "assignments:list", school_class))

    for _click in range(2):
        client_for(teacher).post(reverse("assignments:own-facts", args=[school_class.pk]))
    own = school_class.assignments.exclude(pk=played.pk).get()
    hands = [view_of(opening.start(own, child), 0).hand for child in (student, classmate)]
    dealt = [{str(problem.fact) for problem in hand} for hand in hands]
    assert dealt == [{"7 × 8", "4 + 9"}, {"54 ÷ 9"}]
    assert "own facts are not copied" in words(get(teacher, "assignments:copy", own))


@pytest.mark.parametrize(
    ("skill", "claim", "cells"),
    [
        ("decimals", "0.7 + 0.25 = 8/25", ["0.95", "0.32"]),
        ("like-fractions", "2/8 + 4/8 = 1/4", ["6⁄8", "2⁄8"]),
        ("signed-sums", "3 − 5 = 2", ["-2", "2"]),
    ],
)
def test_answers_are_exported_as_their_cards_were_printed(
    teacher, school_class, student, skill, claim, cells
):
    record_answers(assign_preset(school_class, f"quad-{skill}"), student, claim)
    file = get(teacher, "reports:export", school_class, format="answers-csv")
    assert csv_rows(b"".join(file))[1][11:13] == cells
