"""A grade for practice, through the pages by which a teacher changes things."""

from datetime import date, datetime, time, timedelta

import pytest
from django.urls import reverse

from classroom.hosting import chores
from classroom.learning import storing
from classroom.people import enrollment
from classroom.people.models import Class
from classroom.practice.goals import DaysDone, days_done
from classroom.practice.models import Goal
from classroom.reports.gradebook import class_gradebook
from classroom.years.moving_up import NewClass, move_up
from tests.cast import client_for, make_class, make_student
from tests.classroom.practice.days import answer_on
from tests.classroom.practice.practicing import clock_at
from tests.classroom.reports.making import get, table_rows


class March:
    """March 2026 in one class. The 2nd is a Monday."""

    def __init__(self, clock, teacher, school_class):
        self.clock, self.teacher, self.school_class = clock, teacher, school_class

    def at(self, day, hour=15):
        first = datetime.combine(date(2026, 3, 1), time(hour), self.school_class.zone)
        self.clock.at = first + timedelta(days=day - 1)
        return self

    def post(self, name, **data):
        response = client_for(self.teacher).post(reverse(name, args=[self.school_class.pk]), data)
        assert response.status_code == 302, response.context["form"].errors

    def plan(self, days_a_week=4, **changes):
        terms = {"minutes": 3, "days_a_week": days_a_week, "is_on": True}
        self.post("practice:plan", **terms | changes)

    def practice(self, children, *days):
        for day in days:
            for child in children:
                answer_on(child, self.at(day, 9).clock.at.date(), began_at=self.clock.at)

    def grade(self, child):
        return days_done(Class.objects.get(pk=self.school_class.pk), [child])[child.pk]


@pytest.fixture
def march(teacher, school_class):
    with clock_at("2026-03-01T18:00Z") as clock:
        yield March(clock, teacher, school_class)


@pytest.fixture
def three_of_four(march, student, classmate):
    march.plan()
    march.practice([student, classmate], 2, 3, 4)
    assert march.at(9).grade(student) == DaysDone(3, 4)


def practice_column(teacher, school_class):
    return {row[0]: row[2] for row in table_rows(get(teacher, "reports:gradebook", school_class))}


def test_a_move_leaves_the_grade_in_the_old_class(march, three_of_four, teacher, student, outsider):
    enrollment.move(student, outsider.school_class)
    march.at(30)
    assert practice_column(teacher, march.school_class)["Ada Sample Moved"] == "75 3 of 4 days"

    enrollment.erase_class(march.school_class)
    (former,) = student.former_classes.all()
    assert days_done(former, [student])[student.pk] == DaysDone(3, 4)
    enrollment.erase_student(student)
    assert not Class.objects.filter(is_remnant=True).exists()


def test_a_new_year_leaves_the_grade_in_the_old_class(march, three_of_four, teacher, student):
    move_up(teacher, {march.school_class: {student: NewClass("Year 4")}})
    march.at(30)
    assert practice_column(teacher, march.school_class)["Ada Sample Moved"] == "75 3 of 4 days"
    rows = class_gradebook(student.school_class).with_practice(student.school_class).rows
    assert [row.practice.done for row in rows] == [0]


def test_a_move_by_mistake_and_back_changes_nothing(march, three_of_four, student, outsider):
    march.practice([student], 9, 10)
    enrollment.move(student, outsider.school_class)
    enrollment.move(student, march.school_class)
    march.practice([student], 12)
    assert march.at(16).grade(student) == DaysDone(6, 8)


def test_a_higher_goal_begins_next_week(march, student):
    march.plan(2)
    march.practice([student], 2, 3, 9, 10)
    march.at(12).plan(5)
    assert march.at(16).grade(student) == DaysDone(4, 4)
    march.practice([student], 16, 17)
    assert march.at(23).grade(student) == DaysDone(6, 9)


@pytest.mark.parametrize("how", ["off", "archive", "pause"])
def test_days_without_practice_to_do_ask_for_nothing(march, student, how):
    march.plan()
    march.practice([student], 2, 3, 4, 5, 9, 10)
    if how == "off":
        march.plan(is_on="")
    else:
        march.post({"archive": "people:archive", "pause": "live_class:pause"}[how])
    assert march.at(30).grade(student) == DaysDone(6, 6)


def test_a_day_counts_once_it_is_over_and_cannot_be_made_up(march, student, classmate):
    march.plan()
    march.practice([student], 2)
    assert march.at(3, 7).grade(student) == DaysDone(1, 1)
    assert march.grade(classmate).percent is None
    march.practice([student], 3, 4)
    assert march.grade(classmate) == DaysDone(0, 1)


def test_turning_it_on_in_the_evening_gives_no_grade(march, student):
    march.at(2, 20).plan(5)
    assert march.grade(student).percent is None
    assert march.at(3, 7).grade(student).percent is None


@pytest.mark.parametrize("answers", [0, 40])
def test_one_child_in_a_holiday_does_not_make_it_a_week_of_school(
    march, student, classmate, answers
):
    march.plan()
    march.practice([student, classmate], 2, 3, 4, 5)
    answer_on(classmate, date(2026, 3, 11), right=answers)
    march.practice([student, classmate], 16, 17, 18, 19)
    assert march.at(23).grade(student) == DaysDone(8, 8)
    assert march.grade(classmate).percent == 100


@pytest.mark.parametrize("zone", ["Asia/Riyadh", "America/Chicago"])
def test_a_holiday_where_the_week_is_sunday_to_thursday(march, student, classmate, zone):
    """In Chicago nothing says that it is, and the grade is right all the same."""
    march.school_class.time_zone = zone
    march.school_class.save()
    march.at(0).plan(5)
    march.practice([student, classmate], 1, 2, 3, 4, 5, 15, 16, 17, 18, 19)
    assert march.at(21).grade(student).percent == 100


def test_a_short_week_asks_for_the_days_that_it_had(march, school_class):
    keen, idle, *others = [make_student(school_class, name) for name in "ABCDEF"]
    march.plan()
    march.practice([keen, *others], 2, 3)
    march.practice([keen], 5)
    march.at(9)
    assert [march.grade(child) for child in (others[0], idle)] == [DaysDone(2, 2), DaysDone(0, 2)]


def test_a_break_takes_its_days_off_the_goal(march, three_of_four, student):
    march.post("practice:breaks", first_day="2026-03-07", last_day="2026-03-10")
    march.practice([student], 11, 12, 13)
    assert march.at(16).grade(student) == DaysDone(6, 7)


def test_a_break_that_is_entered_late_eases_its_week_and_no_other(march, three_of_four, student):
    march.practice([student], 9, 10, 11)
    march.at(16).post("practice:breaks", first_day="2026-03-05", last_day="2026-03-06")
    assert march.grade(student) == DaysDone(6, 7)


@pytest.mark.parametrize(("size", "keen"), [(8, 1), (20, 5)])
def test_a_few_keen_children_do_not_make_a_holiday_count(march, school_class, size, keen):
    children = [make_student(school_class, f"Child {number}") for number in range(size)]
    march.at(6).plan()
    march.practice(children[:keen], 9, 10, 11, 12)
    march.practice(children, 16, 17, 18, 19)
    assert march.at(23).grade(children[-1]) == DaysDone(4, 4)


def test_what_classmates_do_today_asks_nothing_yet(march, school_class):
    late, *early = [make_student(school_class, name) for name in "ABCD"]
    march.plan()
    march.practice([late, *early], 2, 3, 4, 5, 11)
    march.practice(early, 12)
    assert march.at(12, 10).grade(late) == DaysDone(5, 5)


def test_a_newcomer_owes_no_earlier_days(march, three_of_four, teacher, student, classmate):
    newcomer = make_student(make_class(teacher, "Room 9"), "Cy")
    march.practice([student, classmate], 9, 10, 11)
    enrollment.move(newcomer, march.school_class)
    assert march.at(16).grade(newcomer) == DaysDone(0, 1)


def test_extra_days_make_no_more_than_the_whole(march, student):
    march.plan()
    march.practice([student], 2, 3, 4, 5, 6, 7)
    assert march.at(9).grade(student).percent == 100


def test_neither_new_rules_nor_setting_it_aside_judge_a_day_again(march, student, monkeypatch):
    march.plan()
    march.practice([student], 2, 3, 4)
    answer_on(student, date(2026, 3, 5), right=3)
    assert march.at(9).grade(student) == DaysDone(3, 4)
    monkeypatch.setattr(storing, "VERSION", storing.VERSION + 1)
    storing.build_outdated()
    storing.set_day_aside(student, date(2026, 3, 2), aside=True)
    assert march.grade(student) == DaysDone(3, 4)


def test_a_running_site_records_a_week_that_nobody_looks_at(march, student):
    march.plan()
    march.practice([student], 2, 3)
    march.at(9)
    chores.tidy()
    assert [goal.days for goal in Goal.objects.all()] == [4]
