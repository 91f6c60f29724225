"""How numbers and dates are written, so that every page and file gives the same ones."""

import re
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from typing import overload

from django.utils.formats import date_format
from django.utils.translation import get_language, gettext

from games.engine.skills import SKILLS
from games.tables import scores


@overload
def rounded(score: float) -> int: ...
@overload
def rounded(score: None) -> None: ...
def rounded(score: float | None) -> int | None:
    return None if score is None else scores.rounded(score)


def printed_like(exact: str, question: str, skill: str) -> str:
    """A stored answer as its question's cards were printed: 0.25, 6/8 or −3."""
    if not (skill and "/" in exact):
        return exact.replace("-", "−")
    parts = [Fraction(1, int(bottom)) for bottom in re.findall(r"/([1-9]\d*)", question)]
    return SKILLS[skill].notation(parts).write(Fraction(exact))


def short_day(day: date) -> str:
    return _written(day, gettext("M j"), get_language())


def short_time(moment: datetime) -> str:
    """In the zone that the moment is given in."""
    return _written(moment.replace(tzinfo=None), gettext("M j, P"), get_language())


@lru_cache(maxsize=1024)
def _written(when: date, pattern: str, language: str) -> str:
    """Django writes dates slowly, and a class's reports repeat the same few hundreds of times.

    `language` is there to be part of the cache's key.
    """
    return date_format(when, pattern)
