"""Somebody with the class code guesses at pictures, through the real pages."""

import itertools
import math
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people import enrollment
from classroom.people.credentials import PICTURES, PICTURES_IN_A_SECRET
from classroom.people.models import Student
from tests.cast import client_for
from tests.classroom.people.visiting import device_in, signed_in, tap, url, who, wrong_pictures
from tests.games.tables.posting import HTMX

SECRETS = math.perm(len(PICTURES), PICTURES_IN_A_SECRET)
ADDRESSES = (f"2001:db8:{number:x}::1" for number in itertools.count())


@pytest.fixture
def children(school_class):
    enrollment.enroll(school_class, [Student(given_name=f"Child {n}") for n in range(30)])
    return list(school_class.students.all())


@pytest.fixture
def wait(monkeypatch):
    """Stops the site's clock, and moves it on when called."""
    steps = []
    start = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: sum(steps, start))
    return lambda **time: steps.append(timedelta(**time))


def stranger(child):
    return device_in(child.school_class, REMOTE_ADDR=next(ADDRESSES))


def copy_of(device):
    """Its lasting cookies, in another browser at another address."""
    copy = Client(REMOTE_ADDR=next(ADDRESSES))
    for name in {"class", "children"} & device.cookies.keys():
        copy.cookies[name] = device.cookies[name].value
    return copy


def class_device(child):
    device = signed_in(child)
    device.post(url("sign-out"))
    return device


def scan_badge_and_leave(device, child):
    device.post(url("badge"), {"badge": child.badge})
    device.post(url("sign-out"))
    return device


def is_judged(device, child):
    """Make a wrong guess. Whether the site compared it with the secret."""
    stored = Student.objects.filter(pk=child.pk).values_list("misses", flat=True)
    before = stored.get()
    tap(device, child, wrong_pictures(child))
    return stored.get() > before


def guess_all_that_is_allowed(children, device):
    """Go round the class, on a fresh copy of the device each time, until nobody can be tried."""
    judged = 0
    while children := [child for child in children if is_judged(copy_of(device), child)]:
        judged += len(children)
        assert judged < SECRETS / 10
    return judged


@pytest.mark.slow
def test_the_chance_of_opening_any_of_thirty_accounts_in_a_day(children, wait):
    """Each judged guess opens an account with chance 1 in 3,360, so their sum bounds the whole."""
    device, judged = stranger(children[0]), 0
    for minutes in (0, 20, 300, 1119):  # The last is a minute short of a day.
        wait(minutes=minutes)
        judged += guess_all_that_is_allowed(children, device)
    assert judged == 60
    assert round(judged / SECRETS, 3) == 0.018


@pytest.mark.slow
def test_the_chance_for_a_classmate_who_times_it_across_two_days(children, wait):
    own, *others = children
    devices = [class_device(own), stranger(own)]
    for device in devices:
        is_judged(device, own)  # Starts the day's count.
    judged = 0
    for minutes in (1439, 2, 20):  # Just before it ends, just after, and when the locks have gone.
        wait(minutes=minutes)
        judged += sum(guess_all_that_is_allowed(others, device) for device in devices)
    # Signing in again earns a new cookie, and no more guesses.
    assert not is_judged(scan_badge_and_leave(Client(), own), own)
    assert judged == 158
    assert judged / SECRETS < 0.05


@pytest.mark.slow
def test_a_stranger_holds_nobody_up_at_a_class_device_and_the_teacher_is_told(children, teacher):
    first, second, *_ = children
    devices = [class_device(first), scan_badge_and_leave(Client(), second)]
    desk, page = client_for(teacher), url("students", first.school_class_id)
    assertNotContains(desk.get(page), "may be guessing")
    for victims in (children[:6], children[6:]):
        guess_all_that_is_allowed(victims, stranger(first))

    for device, child in zip(devices, children[2:4], strict=True):
        assert Student.objects.get(pk=child.pk).is_locked
        assertContains(tap(device, child, wrong_pictures(child)), "Not quite")
        tap(device, child)
        assert who(device) == child.user
    new = stranger(first)
    assertContains(tap(new, children[-1]), "Scan your badge")
    assert who(new) is None

    assertContains(desk.get(url("classes")), "Many wrong sign-ins")
    assertContains(desk.get(page), "may be guessing")
    allowed = desk.post(url("allow-tries", first.school_class_id), follow=True)
    assertNotContains(allowed, "may be guessing")
    tap(new, children[-1])
    assert who(new) == children[-1].user


def test_an_open_board_hears_of_the_guessing(children, school_class, teacher):
    desk, board = client_for(teacher), reverse("live_class:board", args=[school_class.pk])
    since = desk.get(board).context["feed"].revision
    guess_all_that_is_allowed(children, stranger(children[0]))
    assertContains(desk.get(board, {"since": since}, headers=HTMX), "may be guessing")
    assertContains(desk.get(board), "may be guessing", count=1)


def test_replacing_the_code_ends_the_guessing_and_lets_new_devices_in(children, school_class):
    guesser = stranger(children[0])
    assert guess_all_that_is_allowed(children, guesser) == 60
    school_class.replace_code()
    school_class.refresh_from_db()
    assert not school_class.guessed_at
    assert not is_judged(guesser, children[0])
    signed_in(children[0])


@pytest.mark.slow
def test_childrens_own_slips_on_the_first_day_cost_the_class_nothing(children):
    for child in children:
        device = device_in(child.school_class)
        assert all(is_judged(device, child) for _ in range(3))
        tap(device, child)
        assert who(device) == child.user


def test_a_class_device_waits_five_minutes_at_most_for_its_own_misses(student, classmate, wait):
    device = class_device(classmate)
    Student.objects.filter(pk=student.pk).update(misses=500)
    assert [is_judged(device, student) for _ in range(6)] == [True] * 5 + [False]
    assert Student.objects.get(pk=student.pk).minutes_locked == 16
    assertContains(device.get(url("secret", student.pk)), "try again in 5 minutes")
    wait(minutes=5)
    tap(device, student)
    assert who(device) == student.user


def test_a_device_is_known_to_each_class_that_uses_it_and_no_other(student, outsider):
    theirs, shared = class_device(outsider), scan_badge_and_leave(class_device(student), outsider)
    for _ in range(5):
        is_judged(stranger(student), student)
    for device in (theirs, shared):
        device.get(url("join", student.school_class.code))
        tap(device, student)
    assert (who(theirs), who(shared)) == (None, student.user)
