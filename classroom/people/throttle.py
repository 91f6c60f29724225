"""Limits on guessing, kept in the database so that they hold across workers.

A whole school may share one address, so no limit stops what is already known to be good: a class
code that has been used from that address, or a browser in which that teacher, or a child of that
class, has signed in.
"""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import live

from . import devices
from .credentials import read_class_code
from .models import Class, Student, Tally
from .models.students import minutes_until


class Limit(NamedTuple):
    tries: int
    window: timedelta


CODES_PER_ADDRESS = Limit(60, timedelta(minutes=1))
PASSWORDS_PER_TEACHER = Limit(10, timedelta(minutes=15))
PASSWORDS_PER_ADDRESS = Limit(60, timedelta(minutes=5))
# Misses at a class's secrets: from all new devices together, and from those that one child was the
# last to use. Any 24 hours can span two windows, and 2 x (60 + 20) is under 5% of 3,360 secrets.
_PICTURES_FROM_NEW_DEVICES = Limit(60, timedelta(days=1))
_PICTURES_FROM_ONE_STUDENTS_DEVICES = Limit(20, timedelta(days=1))
_PASSPHRASES = Limit(1000, timedelta(days=1))
# What a device that the class uses may try at one child, whoever has locked them.
_DESPITE_A_LOCK = Limit(5, timedelta(minutes=5))
_CODE_TRUSTED_FOR = timedelta(days=30)


class Throttled(Exception):
    """There have been too many wrong tries lately."""


def find_class(request: HttpRequest, typed_code: str) -> Class | None:
    code = read_class_code(typed_code)
    if not _current(_trusted_code_key(request, code)):
        _spend(_key("codes", _address(request)), CODES_PER_ADDRESS)
    school_class = Class.objects.current().filter(code=code).first()
    if school_class:
        trust_code(request, school_class)
    return school_class


def trust_code(request: HttpRequest, school_class: Class) -> None:
    """Somebody at this address knows the code, so guessers there must not hold the class up."""
    key = _trusted_code_key(request, school_class.code)
    tally = Tally(key, expires_at=timezone.now() + _CODE_TRUSTED_FOR)
    Tally.objects.bulk_create(
        [tally], update_conflicts=True, unique_fields=["key"], update_fields=["expires_at"]
    )


@contextmanager
def password_try(request: HttpRequest, username: str, device: str) -> Iterator[None]:
    """Count a try before the slow check begins, and give it back unless the check raises.

    `device` is empty unless this teacher has signed in on this browser before.
    """
    limits = {} if device else {_key("passwords", _address(request)): PASSWORDS_PER_ADDRESS}
    limits[_key("password", device, username)] = PASSWORDS_PER_TEACHER
    for key, limit in limits.items():
        _spend(key, limit)
    yield
    for key in limits:
        _give_back(key)


class SecretTries:
    """One browser's tries at one child's pictures or passphrase.

    `Student.try_secret` locks a child, but a guesser would go on to the next. So each miss also
    comes out of an allowance for the whole class, which no change of address or cookies renews.
    """

    def __init__(self, request: HttpRequest, student: Student) -> None:
        self._student = student
        school_class = student.school_class
        last_student = devices.last_student_of(request, school_class)
        if last_student and _spent_until(*_allowance(school_class, last_student)):
            last_student = None
        self._is_class_device = last_student is not None
        self._allowance = _allowance(school_class, last_student)
        # The CSRF secret tells browsers apart. Dropping it gains nothing from the allowance.
        get_token(request)
        browser = request.META["CSRF_COOKIE"]
        self._browser_key = _key("own", self._allowance[0], browser, str(student.pk))

    @property
    def used_up(self) -> bool:
        """Whether this browser has to wait for the teacher, or for tomorrow."""
        return _spent_until(*self._allowance) is not None

    @property
    def minutes_locked(self) -> int:
        minutes = self._student.minutes_locked
        if not (minutes and self._is_class_device):
            return minutes
        return min(minutes, minutes_until(_spent_until(self._browser_key, _DESPITE_A_LOCK)))

    @property
    def must_wait(self) -> bool:
        return self.used_up or self.minutes_locked > 0

    def lets_in(self, guess: str) -> bool:
        if self.minutes_locked:
            return False
        try:
            _spend(*self._allowance)
        except Throttled:
            return False
        own_tries_left = self._is_class_device and not _spent_until(
            self._browser_key, _DESPITE_A_LOCK
        )
        if self._student.try_secret(guess, despite_lock=own_tries_left):
            # The misses just before were the child's own slips, and cost the class nothing.
            slips = _current(self._browser_key).values_list("count", flat=True).first() or 0
            deleted, _by_model = Tally.objects.filter(key=self._browser_key).delete()
            # Of two requests at once, only the one that deleted the count gives it back.
            _give_back(self._allowance[0], 1 + (slips if deleted else 0))
            return True
        _open_tally(self._browser_key, _DESPITE_A_LOCK.window).update(count=F("count") + 1)
        if self.used_up:
            _warn_the_teacher(self._student.school_class)
        return False


@transaction.atomic
def _warn_the_teacher(school_class: Class) -> None:
    Class.objects.filter(pk=school_class.pk).update(guessed_at=timezone.now())
    live.touch(school_class.activity_topic)


def allow_more_tries(school_class: Class) -> None:
    """The teacher has seen the warning, and takes the misses for the children's own."""
    student_ids = [None, *school_class.students.values_list("pk", flat=True)]
    Tally.objects.filter(key__in=[_allowance(school_class, pk)[0] for pk in student_ids]).delete()
    school_class.guessed_at = None
    school_class.save(update_fields=["guessed_at"])
    school_class.touch()


def _allowance(school_class: Class, last_student: int | None) -> tuple[str, Limit]:
    """The key and limit of the misses from one student's devices, or with None from new ones."""
    # Filed under the code, so that replacing it shuts the guesser out and lets the class back in.
    key = _key("secrets", school_class.code, school_class.secret, str(last_student))
    if not school_class.uses_pictures:
        return key, _PASSPHRASES
    return key, _PICTURES_FROM_ONE_STUDENTS_DEVICES if last_student else _PICTURES_FROM_NEW_DEVICES


def _spend(key: str, limit: Limit) -> None:
    # A flood is turned away by this one read, without taking the write lock from the tables.
    if _spent_until(key, limit):
        raise Throttled
    # One statement both tests and counts, so parallel guesses cannot share the last try.
    with_tries_left = _open_tally(key, limit.window).filter(count__lt=limit.tries)
    if not with_tries_left.update(count=F("count") + 1):
        raise Throttled


def _give_back(key: str, tries: int = 1) -> None:
    Tally.objects.filter(key=key).update(count=Greatest(F("count") - tries, 0))


def _spent_until(key: str, limit: Limit) -> datetime | None:
    return _current(key).filter(count__gte=limit.tries).values_list("expires_at", flat=True).first()


def _current(key: str) -> QuerySet[Tally]:
    return Tally.objects.filter(key=key, expires_at__gt=timezone.now())


def _open_tally(key: str, window: timedelta) -> QuerySet[Tally]:
    """This key's count, whose window begins now unless it already has."""
    now = timezone.now()
    Tally.objects.filter(expires_at__lte=now).delete()
    Tally.objects.get_or_create(key=key, defaults={"expires_at": now + window})
    return Tally.objects.filter(key=key)


def _trusted_code_key(request: HttpRequest, code: str) -> str:
    return _key("familiar", _address(request), code)


def _key(*parts: str) -> str:
    return salted_hmac("people.throttle", "|".join(parts), algorithm="sha256").hexdigest()


def _address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        ipv6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One IPv6 customer has a whole network of addresses to choose from.
    return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((int(ipv6), 64), strict=False))
