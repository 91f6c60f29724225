from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people import enrollment
from classroom.people.models import Student
from tests.cast import client_for
from tests.classroom.people.visiting import device_in, signed_in, tap, url, who, wrong_pictures


def miss(device, student, times):
    return [tap(device, student, wrong_pictures(student)) for _ in range(times)][-1]


def test_three_pictures_in_order_sign_a_child_in(student):
    device = device_in(student.school_class)
    assertContains(miss(device, student, 1), "Try again")
    assert who(device) is None
    tap(device, student)
    assert device.get("/").url == "/home/"


def test_each_tap_can_be_a_request_and_a_double_tap_counts_once(student):
    device = device_in(student.school_class)
    first, second, third = student.pictures.split()
    assert tap(device, student, f"{first} {first}").context["taps"] == [first]
    assert tap(device, student, f"{first} {second} nonsense").context["taps"] == [first, second]
    assert Student.objects.get().misses == 0
    tap(device, student, f"{first} {second} {third}")
    assert who(device) == student.user


def test_the_right_pictures_are_no_use_without_the_class_code(student, outsider):
    for device in (Client(), device_in(outsider.school_class)):
        assert tap(device, student).url == "/"
        assert who(device) is None


def test_an_older_class_types_a_passphrase_instead(school_class, student):
    school_class.secret = "passphrase"
    school_class.save()
    device = device_in(school_class)
    tap(device, student)
    page = device.post(url("secret", student.pk), {"passphrase": "not these words"})
    assertNotContains(page, "not these words")
    assert who(device) is None
    typed = student.passphrase.upper().replace(" ", "-")
    device.post(url("secret", student.pk), {"passphrase": typed})
    assert who(device) == student.user


def test_thirty_children_at_one_address_get_in_though_ten_miss_twice(school_class):
    children = [Student(given_name=f"Child {number}") for number in range(30)]
    enrollment.enroll(school_class, children)
    for number, child in enumerate(children):
        device = Client()
        if number < 10:
            for _ in range(2):
                device.post(url("code"), {"code": "WRONG"})
        device.post(url("code"), {"code": school_class.code})
        if number < 10:
            miss(device, child, 2)
        tap(device, child)
    assert school_class.students.signed_in().count() == 30


def test_guessing_locks_one_child_until_the_teacher_unlocks_them(teacher, student, classmate):
    device, desk = device_in(student.school_class), client_for(teacher)
    assertContains(miss(device, student, 5), "try again in 1 minute.")
    tap(device, student)
    assert who(device) is None
    signed_in(classmate)

    assertContains(desk.get(url("students", student.school_class_id)), "Unlock Ada Sample")
    assertContains(desk.get(url("classes")), "1 child locked out")
    desk.post(url("unlock", student.pk))
    tap(device, student)
    assert who(device) == student.user


def test_each_lock_is_longer_until_the_child_gets_in(student):
    device = device_in(student.school_class)
    minutes = []
    for _ in range(3):
        miss(device, student, 6)
        minutes.append(Student.objects.get().minutes_locked)
        Student.objects.update(locked_until=timezone.now())
    assert minutes == [1, 2, 4]
    tap(device, student)
    assert Student.objects.get().misses == 0


def test_a_badge_signs_in_by_itself_even_while_a_prankster_has_locked_the_name(client, student):
    miss(device_in(student.school_class), student, 5)
    client.post(url("badge"), {"badge": student.badge})
    assert who(client) == student.user
    assertContains(client.post(url("sign-out"), follow=True), "Tap your name")


@pytest.mark.parametrize("token", ["", "unknown", "\0"])
def test_a_bad_badge_is_refused(client, student, token):
    assertContains(client.post(url("badge"), {"badge": token}), "That badge did not work")
    assert who(client) is None


def test_a_badge_takes_over_from_whoever_had_the_device(student, classmate):
    device = signed_in(student)
    device.post(url("badge"), {"badge": classmate.badge})
    assert who(device) == classmate.user
    assert list(Student.objects.signed_in()) == [classmate]


def test_a_sign_in_ends_with_the_school_day_however_much_it_is_used(student):
    device = signed_in(student)
    until = Student.objects.get().signed_in_until
    assert timedelta(hours=7) < until - timezone.now() <= timedelta(hours=8)
    device.session.save()
    device.get("/")
    assert Session.objects.get().expire_date == until


def test_a_child_is_present_until_they_leave_the_device_that_they_are_using(student):
    forgotten, older, newest = (signed_in(student) for _ in range(3))
    forgotten.post(url("sign-out"))
    assert Student.objects.signed_in().exists()
    newest.post(url("sign-out"))
    assert not Student.objects.signed_in().exists()
    older.get("/")
    assert Student.objects.signed_in().exists()
