"""Requests that arrive together, each on a database connection of its own."""

from datetime import timedelta

import pytest
from django.test import Client

from classroom.people import enrollment, links, throttle
from classroom.people.models import Student, Teacher
from tests.classroom.people.visiting import PASSWORD, device_in, tap, wrong_pictures
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_parallel_guesses_at_a_child_get_no_more_than_five_tries(student):
    copies = [Student.objects.get() for _ in range(8)]
    at_once(lambda copy: copy.try_secret("wrong"), copies)
    student.refresh_from_db()
    assert (student.misses, student.minutes_locked) == (5, 1)


def test_parallel_guesses_cannot_share_a_classs_last_tries(school_class, monkeypatch):
    limit = throttle.Limit(3, timedelta(days=1))
    monkeypatch.setattr(throttle, "_PICTURES_FROM_NEW_DEVICES", limit)
    enrollment.enroll(school_class, [Student(given_name=f"Child {n}") for n in range(8)])
    pairs = [(device_in(school_class), child) for child in Student.objects.all()]
    at_once(lambda pair: tap(*pair, wrong_pictures(pair[1])), pairs)
    assert sum(child.misses for child in Student.objects.all()) == 3


def test_parallel_guesses_at_a_password_get_no_more_than_the_limit(rf):
    def guess(number):
        try:
            with throttle.password_try(rf.post("/"), "someone", ""):
                raise ValueError
        except (ValueError, throttle.Throttled) as outcome:
            return type(outcome)

    assert at_once(guess, range(14)).count(ValueError) == throttle.PASSWORDS_PER_TEACHER.tries


def test_two_set_up_links_used_together_make_one_administrator():
    paths = [links.first_teacher_path(), links.first_teacher_path()]

    def set_up(number):
        fields = {"display_name": "Sample", "password1": PASSWORD, "password2": PASSWORD}
        return Client().post(paths[number], fields | {"username": f"user{number}"}).status_code

    assert sorted(at_once(set_up, range(2))) == [302, 404]
    assert Teacher.objects.count() == 1
