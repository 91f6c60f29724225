"""Advice, missed facts and notation, where games are dealt for a skill."""

from fractions import Fraction

import pytest
from django.urls import reverse
from django.utils.timezone import now

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from games.engine.arithmetic import Operation, Step
from games.engine.storage import to_data
from tests.cast import client_for
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import (
    assign_preset,
    csv_rows,
    get,
    record_answers,
    record_totals,
    table_rows,
)
from tests.reading import words

pytestmark = pytest.mark.django_db

SUM, PRODUCT, PADDING = (7, "+", 8, 15), (7, "*", 8, 56), (7, "*", 1, 7)


def excel(assignment, student, left, sign, right, result):
    step = Step(Fraction(left), Operation(sign), Fraction(right), Fraction(result))
    for _game in range(3):
        seat = record_totals(assignment, student, 10, best_play=95)
        cards = [left, right]
        seat.turns.create(
            number=1, cards=cards, played=cards, steps=to_data([step]), skill=seat.skill
        )


def advice(teacher, school_class):
    return get(teacher, "reports:class", school_class).context["advice"]


@pytest.mark.parametrize("preset", ["quad-four-operations", "quad-times-6-9"])
@pytest.mark.parametrize(("step", "moves_up"), [(SUM, False), (PADDING, False), (PRODUCT, True)])
def test_moving_up_from_multiplying_takes_multiplying(
    teacher, school_class, student, preset, step, moves_up
):
    excel(assign_preset(school_class, preset), student, *step)
    assert bool(advice(teacher, school_class).harder) == moves_up


def test_advice_climbs_a_skills_steps_and_then_to_the_next(teacher, school_class, student):
    excel(assign_preset(school_class, "quad-times-6-9"), student, *PRODUCT)
    (first,) = advice(teacher, school_class).harder
    assert (first.preset.key, first.step, first.can_assign) == ("quad-times-6-9", 3, True)

    chosen = {"preset": first.preset.key, "step": 3, "student": student.pk}
    client_for(teacher).post(reverse("reports:assign-preset", args=[school_class.pk]), chosen)
    assert not advice(teacher, school_class).harder[0].can_assign
    excel(Assignment.objects.last(), student, *PRODUCT)
    (second,) = advice(teacher, school_class).harder
    assert (second.preset.key, second.step) == ("quad-division", 1)


def test_one_click_deals_each_child_their_own_missed_facts(
    teacher, school_class, student, classmate
):
    played = assign_preset(school_class, "quad-times-6-9")
    record_answers(played, student, "8 × 7 = 54", "6 × 6 = 36", "9 + 4 = 12", "2 × 2 = 5")
    record_answers(played, classmate, "54 ÷ 9 = 7", "3 × 4 = 11", "4 × 3 = 13")
    assert "2 children have missed" in words(get(teacher, "reports:skills", school_class).text)

    for _click in range(2):
        client_for(teacher).post(reverse("reports:assign-facts", args=[school_class.pk]))
    own = Assignment.objects.exclude(pk=played.pk).get()
    dealt = [opening.start(own, child).seating[0].focus for child in (student, classmate)]
    assert dealt == ["7 × 8", "3 × 4, 6 × 9"]
    assert 'value="7 × 8"' in get(teacher, "assignments:adjust", own, student).text


def test_facts_missed_in_daily_practice_are_assigned_too(teacher, school_class, student):
    plan = turn_on(school_class)
    student.practice_days.create(date=plan.started_on, grade=3, minutes=10)
    for fact in ("7 × 8", "4 + 9"):
        student.questions.create(
            skill="times-6-9", fact=fact, text=fact, expected=56, given=54, answered_at=now()
        )
    page = words(get(teacher, "reports:skills", school_class).text)
    assert "1 child has missed" in page
    assert "No answers yet" not in page + words(get(teacher, "reports:student", student).text)

    client_for(teacher).post(reverse("reports:assign-facts", args=[school_class.pk]))
    own = Assignment.objects.get()
    assert opening.start(own, student).seating[0].focus == "7 × 8"
    assert "own facts are not copied" in words(get(teacher, "assignments:copy", own).text)


@pytest.mark.parametrize(
    ("skill", "claim", "shown", "cells"),
    [
        ("decimals", "0.7 + 0.25 = 8/25", "0.32 (it is 0.95)", ["0.95", "0.32"]),
        ("like-fractions", "2/8 + 4/8 = 1/4", "2/8 (it is 6/8)", ["6⁄8", "2⁄8"]),
        ("signed-sums", "3 − 5 = 2", "2 (it is −2)", ["-2", "2"]),
    ],
)
def test_answers_are_reported_as_their_cards_were_printed(
    teacher, school_class, student, skill, claim, shown, cells
):
    record_answers(assign_preset(school_class, f"quad-{skill}"), student, f"{claim} added_instead")
    assert shown in words(get(teacher, "reports:skills", school_class).text)
    file = get(teacher, "reports:export", school_class, format="answers-csv")
    assert csv_rows(b"".join(file))[1][11:13] == cells


def test_skills_are_named_to_teachers_and_families(teacher, school_class, student):
    record_totals(assign_preset(school_class, "quad-decimals"), student, 8, best_play=50)
    rows = table_rows(get(teacher, "reports:skills", school_class))
    assert ["Decimals", "1", "1", "80%", "50%"] in rows
    assert "Decimals 8 of 10" in words(get(teacher, "reports:family", student).text)
