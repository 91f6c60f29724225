from datetime import date, timedelta

import pytest
from django.urls import reverse

from classroom.learning.choosing import Focus
from classroom.learning.models import Change
from classroom.learning.needs import skills_to_work_on
from classroom.learning.storing import record_of
from classroom.people import enrollment
from classroom.practice.models import PracticePlan
from tests.cast import client_for, make_class, make_student
from tests.classroom.practice.making import turn_on
from tests.reading import words


@pytest.fixture
def post(teacher, school_class):
    turn_on(school_class, days_a_week=5)
    client = client_for(teacher)
    return lambda name, **data: client.post(
        reverse(f"practice:{name}", args=[school_class.pk]), data, follow=True
    )


def test_children_and_groups_are_changed_once_each(post, school_class, student, classmate):
    other = make_student(school_class, "Cy")
    group = school_class.groups.create(name="Wrens")
    group.students.set([student, classmate])
    page = post("steer", students=student.pk, groups=group.pk, kind="pin", skill="division", step=2)
    assert "Pinned: Division facts, for 2 children" in words(page)
    assert Change.objects.count() == 2
    assert [record_of(child).pin for child in (student, classmate, other)] == ["division"] * 2 + [
        ""
    ]
    assert record_of(student).skills["division"].step == 2


def test_each_kind_of_change_takes_hold(post, student):
    def after(kind, skill=""):
        post("steer", students=student.pk, kind=kind, skill=skill)
        return record_of(student)

    assert skills_to_work_on(after("move", "decimals"))[0] == "decimals"
    assert list(after("cap", "division").in_reach)[-1] == "division"
    assert not after("release", "decimals").cap
    assert not after("place").placed_at
    assert Change.objects.get(kind="release").skill == ""


def test_supports_follow_the_child(teacher, other_teacher, student):
    supports = dict.fromkeys(["read_aloud", "is_untimed", "sees_pictures", "has_calm_pages"], "on")
    url = reverse("practice:supports", args=[student.pk])
    client_for(teacher).post(url, supports | {"minutes": 4})
    enrollment.move(student, make_class(other_teacher))
    student.refresh_from_db()

    page = client_for(student).get(reverse("assignments:home")).text
    assert ("data-reads-aloud" in page, ' calm"' in page) == (True, True)
    assert (student.minutes, student.sees_pictures, record_of(student).timed) == (4, True, False)
    client_for(other_teacher).post(url, {})
    assert record_of(student).timed


def test_what_is_missing_is_named(post, teacher, student):
    assert "Check at least one child" in words(post("steer", kind="place"))
    assert "Choose what to change" in words(post("steer", students=student.pk))
    assert "Choose the skill" in words(post("steer", students=student.pk, kind="cap"))
    enrollment.move(student, make_class(teacher, "Room 2"))
    assert "no longer in this class" in words(post("steer", students=student.pk, kind="place"))
    assert not Change.objects.exists()


@pytest.mark.parametrize(
    ("today", "monday"),
    [(date(2030, 1, 11), date(2030, 1, 7)), (date(2030, 1, 13), date(2030, 1, 14))],
)
def test_a_focus_lasts_for_the_school_week_at_hand(post, monkeypatch, today, monday):
    monkeypatch.setattr("classroom.people.models.Class.today", today)
    post("focus", focus_skill="division", focus_facts="7x8")
    plan = PracticePlan.objects.get()
    focus = plan.focus_on(monday + timedelta(4))
    assert (focus.skill, list(map(str, focus.facts))) == ("division", ["7 × 8"])
    assert plan.focus_on(monday + timedelta(7)) == Focus()


def test_last_weeks_focus_is_not_offered_and_a_bad_one_is_refused(post, teacher, school_class):
    last_week = school_class.today - timedelta(7)
    PracticePlan.objects.update(focus_facts="7x8", focus_week=last_week)
    page = client_for(teacher).get(reverse("practice:focus", args=[school_class.pk]))
    assert page.context["form"]["focus_facts"].value() == ""
    assert "focus_facts" in post("focus", focus_facts="cats").context["form"].errors
    assert PracticePlan.objects.get().focus_week == last_week
