"""Limits on guessing, kept in the database so that they hold across workers.

A whole school may share one address, so no limit stops what is already known to be good: a class
code that has been used from that address, or a browser in which that teacher has signed in.
Guesses at a child's own secret are limited by `Student.try_secret`.
"""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .credentials import read_class_code
from .models import Class, Tally


class Limit(NamedTuple):
    tries: int
    window: timedelta


CODES_PER_ADDRESS = Limit(60, timedelta(minutes=1))
PASSWORDS_PER_TEACHER = Limit(10, timedelta(minutes=15))
PASSWORDS_PER_ADDRESS = Limit(60, timedelta(minutes=5))
_CODE_FAMILIAR_FOR = timedelta(days=30)


class Throttled(Exception):
    """There have been too many wrong tries lately."""


def find_class(request: HttpRequest, typed_code: str) -> Class | None:
    code = read_class_code(typed_code)
    if not Tally.objects.filter(key=_familiar(request, code), expires_at__gt=timezone.now()):
        _spend(_key("codes", _address(request)), CODES_PER_ADDRESS)
    school_class = Class.objects.current().filter(code=code).first()
    if school_class:
        trust_code(request, school_class)
    return school_class


def trust_code(request: HttpRequest, school_class: Class) -> None:
    """Somebody at this address knows the code, so guessers there must not hold the class up."""
    tally = Tally(_familiar(request, school_class.code), 0, timezone.now() + _CODE_FAMILIAR_FOR)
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
    Tally.objects.filter(key__in=limits, count__gt=0).update(count=F("count") - 1)


def _spend(key: str, limit: Limit) -> None:
    now = timezone.now()
    tally = Tally.objects.filter(key=key)
    # A flood is turned away by this one read, without taking the write lock from the tables.
    if tally.filter(count__gte=limit.tries, expires_at__gt=now).exists():
        raise Throttled
    Tally.objects.filter(expires_at__lte=now).delete()
    Tally.objects.get_or_create(key=key, defaults={"expires_at": now + limit.window})
    # One statement both tests and counts, so parallel guesses cannot share the last try.
    if not tally.filter(count__lt=limit.tries).update(count=F("count") + 1):
        raise Throttled


def _familiar(request: HttpRequest, code: str) -> str:
    return _key("familiar", _address(request), code)


def _key(*parts: str) -> str:
    return salted_hmac("people.throttle", "|".join(parts), algorithm="sha256").hexdigest()


def _address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        modern = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One IPv6 customer has a whole network of addresses to choose from.
    return str(modern.ipv4_mapped or ipaddress.IPv6Network((int(modern), 64), strict=False))
