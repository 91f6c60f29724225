import re
from datetime import date, timedelta

import pytest
from django.urls import reverse

from classroom.activities.checks.content import BLUEPRINTS, LENGTH, form_for
from classroom.activities.checks.growth import growth_of
from classroom.activities.checks.models import Check
from classroom.learning.portrait import portrait_of
from classroom.people import enrollment
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import clock_at
from tests.classroom.reports.making import get, record_answers
from tests.reading import words

MONDAY = date(2026, 3, 2)


@pytest.fixture
def clock():
    with clock_at("2026-03-02T15:00Z") as clock:
        yield clock


def post(person, name, *owners, **data):
    url = reverse(f"checks:{name}", args=[owner.pk for owner in owners])
    return client_for(person).post(url, data, follow=True)


def has_tile(student):
    return 'id="check"' in get(student, "assignments:home").text


def take(student, right, count=LENGTH):
    page = post(student, "start")
    for number in range(count):
        given = page.context["problem"].answer if number < right else "987"
        page = post(student, "take", place=page.context["place"], given=given)
    return page


@pytest.mark.parametrize("grade", BLUEPRINTS)
def test_every_form_of_a_grade_has_the_same_kinds_in_the_same_places(grade):
    forms = [form_for(grade, MONDAY + timedelta(weeks=week)) for week in range(6)]
    assert {len(set(form)) for form in forms} == {LENGTH}
    assert len({tuple(problem.skill for problem in form) for form in forms}) == 1
    assert len(set(map(tuple, forms))) == len(forms)
    assert form_for(grade, MONDAY + timedelta(4)) == forms[0]


@pytest.mark.parametrize("grade", [0, 4, 7])
def test_a_class_takes_one_on_screen(teacher, school_class, student, classmate, grade, clock):
    assert not has_tile(student)
    post(teacher, "list", school_class, grade=grade, students=student.pk)
    assert (has_tile(student), has_tile(classmate)) == (True, False)

    assert "All done" in take(student, right=20).text
    assert (student.checks.get().right, has_tile(student)) == (20, False)
    assert not portrait_of(student).has_evidence, "it stays apart from the record"
    assert words(get(teacher, "reports:student", student)).count("→ 987") == 4


def test_the_page_has_no_answer_and_no_word_of_right_or_wrong(teacher, student, clock):
    post(teacher, "give-one", student, grade=5)
    page = take(student, right=0, count=1)
    main = words(page.text.partition('<form class="taking"')[2])
    assert not re.search(rf"\b{page.context['problem'].answer}\b", main)
    assert not any(word in page.text for word in ("data-answer", "Try again", "987"))


def test_back_a_second_tab_and_giving_it_again_change_nothing(teacher, student, clock):
    post(teacher, "give-one", student, grade=3)
    first = post(student, "start").context
    post(student, "take", place=first["place"], given=first["problem"].answer)
    post(student, "take", place=first["place"], given="987")
    post(teacher, "give-one", student, grade=3)
    assert [is_right for _given, is_right in Check.objects.get().answers] == [True]


@pytest.mark.parametrize("given", ["", "seven-ish", "1/0"])
def test_what_is_no_number_is_no_miss(teacher, student, clock, given):
    post(teacher, "give-one", student, grade=3)
    place = post(student, "start").context["place"]
    assert 'role="alert"' in post(student, "take", place=place, given=given).text
    assert Check.objects.get().answers == []
    post(student, "take", place=place, given=given, skip="")
    assert Check.objects.get().answers == [["", False]]


def test_one_that_is_left_lapses_and_never_counts(teacher, student, clock):
    post(teacher, "give-one", student, grade=3)
    take(student, right=2, count=2)
    clock.wait(weeks=2)
    assert not has_tile(student)
    assert growth_of([student])[0].compared == []


def test_a_goal_brings_a_check_every_two_weeks_in_any_class(teacher, other_teacher, student, clock):
    post(teacher, "aim", student, grade=2, right=20, by="2026-04-01", weeks_apart=2)
    clock.wait(days=3)
    take(student, right=5)
    enrollment.move(student, make_class(other_teacher))
    student.refresh_from_db()
    waiting = []
    for _week in range(5):
        clock.wait(weeks=1)
        waiting.append(has_tile(student))
    assert waiting == [False, True, True, False, False]


def test_paper_scores_are_entered_and_corrected(teacher, school_class, student, classmate, clock):
    sheet = words(get(teacher, "checks:paper", school_class, grade=3))
    assert " ".join(problem.answer for problem in form_for(3, MONDAY)) in sheet

    def enter(right, day=MONDAY):
        return post(
            teacher, "scores", school_class, grade=3, day=day, **{f"right-{student.pk}": right}
        )

    assert "less than or equal to 24" in enter(25).text
    assert "last twelve months" in enter(5, MONDAY + timedelta(1)).text
    enter(5)
    enter(0)
    assert list(Check.objects.values_list("student", "right")) == [(student.pk, 0)]


def test_the_graph_has_checks_goal_trend_and_notes(teacher, student, clock):
    for week, right in enumerate([6, 8, 7, 11]):
        student.checks.create(grade=3, date=MONDAY - timedelta(weeks=3 - week), right=right)
    student.checks.create(grade=2, date=MONDAY - timedelta(days=9), right=24)
    post(teacher, "aim", student, grade=3, right=21, by=MONDAY + timedelta(weeks=10), weeks_apart=0)
    page = post(teacher, "note", student, date="2026-02-20", text="Small group")

    assert "Goal 21 by May 11, which takes +1.0 a week" in words(page)
    assert "Trend +1.4 a week, over 4 checks" in words(page)
    assert "Feb 20 Small group" in words(page)
    chart = page.context["chart"]
    assert ([len(line.points) for line in chart.lines], len(chart.marks)) == ([4, 2, 2], 1)


def test_today_asks_for_a_check_once_a_term(teacher, school_class, student, clock):
    turn_on(school_class)
    record_answers(make_assignment(school_class), student, "1 + 1 = 2")

    def is_due():
        return "no check this term" in get(teacher, "reports:class", school_class).text

    assert is_due()
    student.checks.create(grade=3, date=MONDAY, right=9)
    assert not is_due()
    clock.wait(weeks=14)
    assert is_due()


def test_an_old_paper_score_leaves_a_waiting_check_alone(teacher, school_class, student, clock):
    Check.objects.give([student], grade=3)
    scores = {"grade": 3, "day": MONDAY - timedelta(30), f"right-{student.pk}": 9}
    post(teacher, "scores", school_class, **scores)
    assert list(Check.objects.values_list("right", flat=True)) == [9, None]
