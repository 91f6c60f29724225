"""Parting typed text into its lines of working, and the fair meanings of each line.

Enter sends a calculation, so children part steps with whatever comes to hand. A comma may be a
decimal point, a space may be inside 3 1/2, and a minus may carry on from the result before it. The
arithmetic settles which.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice

from .claims import Claim, read_line
from .expressions import value_of
from .refusals import Refusal
from .syntax import FRACTION_SLASH

_BAR = f"[/{FRACTION_SLASH}]"
_NUMBER = rf"\(?-? ?(?:\d+ \d+{_BAR}\d+|\d+ ?{_BAR} ?\d+|\d*[.,]?\d+|[AJQKajqk])\)?"
_ENDS_IN_RESULT = re.compile(rf"= ?{_NUMBER} ?$")
_STARTS_WITH_RESULT = re.compile(rf" ?{_NUMBER} ?=")
# A line such as "= 8" or "- 3 = 10" carries on from the one above it.
_BREAK_IN_A_STEP = re.compile(
    rf"[ ;]+(?==)|(= ?{_NUMBER})[ ;]+(?=[-+*:/] ?[\w.]+ ?= ?{_NUMBER} ?(?:;|$))"
)
_POSSIBLE_BREAK = re.compile(
    rf"(?<=[\w)])[ ,](?=(?:\(*-?\(+|\(*-?)(?:\d+ \d+{_BAR}\d+|\d*[.,]?\w+(?:{FRACTION_SLASH}\d+)?)"
    r"\)? ?[-+*:/=(])"
)
_LOOK_AHEAD = 6  # possible breaks


def split_lines(plain: str) -> list[str]:
    text = re.sub(r"\.(?=[ ;]|$)|(?<!\d),|,(?!\d)", ";", plain).lstrip(" =")
    text = _BREAK_IN_A_STEP.sub(r"\1", re.sub(" +", " ", _without_links(text)))
    return [line for part in text.split(";") if part.strip() for line in _split(part.strip())]


def meanings(line: str) -> tuple[str, ...]:
    """The likeliest first. Every line has as many, so that those in one place go together."""
    likeliest = _with_mixed_result(_with_divisors_whole(line))
    thousands = re.sub(
        r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)",
        lambda number: number[0].replace(",", ""),
        likeliest,
    )
    return likeliest, _with_mixed_result(line), _with_divisors_whole(line), thousands


def with_slashes_paired(line: str) -> str:
    """1/2/1/4 as (1/2) ÷ (1/4), which it means only where those are the cards."""
    return re.sub(r"/ ?(-?\d+/\d+)(?![\d.,/])", r"/(\1)", line)


def _without_links(text: str) -> str:
    """An "and" adds and an arrow equals, until the step has its result. Then they end it."""
    done, *rest = re.split("([&→])", text)
    for link, following in zip(rest[::2], rest[1::2], strict=True):
        step = " ".join(done.rpartition(";")[2].split())
        fraction = re.match(rf" ?(\d+){_BAR}(\d+)", following)
        after_whole = re.search(rf"(?<![\d.,/{FRACTION_SLASH}])\d+ ?$", step)
        if link == "&" and after_whole and fraction and int(fraction[1]) < int(fraction[2]):
            sign = " "
        elif not step.strip() or _ENDS_IN_RESULT.search(step) or _STARTS_WITH_RESULT.match(step):
            sign = ";"
        else:
            sign = "+" if link == "&" else "="
        done += sign + following
    return done


def _split(text: str) -> Iterator[str]:
    breaks = [
        gap.start() for gap in _POSSIBLE_BREAK.finditer(text) if not _is_mixed(text, gap.start())
    ]

    def ends(start: int) -> list[int]:
        first_equals = text.find("=", start)
        later = (place for place in breaks if place > first_equals >= 0)
        return [*islice(later, _LOOK_AHEAD), len(text)][:_LOOK_AHEAD]

    @cache
    def is_true(start: int, end: int) -> bool:
        return any(
            claims and all(claim.result == value_of(claim.expression) for claim in claims)
            for claims in map(_claims, set(meanings(text[start:end])))
        )

    start = 0
    while start < len(text):
        places = ends(start)
        true = [end for end in places if is_true(start, end)] if len(places) > 1 else []
        before_true = (end for end in true if any(is_true(end + 1, to) for to in ends(end + 1)))
        likely = (end for end in places if _looks_finished(text[start:end], text[end:]))
        end = next(before_true, 0) or max(true, default=0) or next(likely, len(text))
        yield text[start:end]
        start = end + 1


def _is_mixed(text: str, place: int) -> bool:
    """Whether this is the space in 3 1/2, with no more working after it."""
    fraction = re.match(rf" (\d+){_BAR}(\d+)(?!\d| ?[-+*:/=(])", text[place:])
    return fraction is not None and int(fraction[1]) < int(fraction[2])


def _looks_finished(step: str, rest: str) -> bool:
    """Whether a step that is not true ends here."""
    claims = _claims(step) if rest else ()
    if not claims or claims[-1].result is None:
        return False
    if rest.startswith(" -"):
        return rest.startswith(f" {claims[-1].result}")
    if not re.match(rf",| \d+{_BAR}\d", rest):
        return True
    # It may be the rest of 3,5 or of 3 1/2.
    value = value_of(claims[-1].expression)
    unfinished = claims[-1].result.denominator == 1 and value and value.denominator != 1
    return bool(_ENDS_IN_RESULT.search(step)) and not unfinished


def _claims(line: str) -> tuple[Claim, ...]:
    with suppress(Refusal):
        return read_line(line).claims if line.strip(" =") else ()
    return ()


def _with_divisors_whole(line: str) -> str:
    """In 12 ÷ 3/4 and 12 / 3/4 the two signs differ, which says that 3/4 is one number."""

    def bracketed(found: re.Match[str]) -> str:
        sign, top, bottom = found.groups()
        is_fraction = int(bottom) and int(top) % int(bottom)
        return f"{sign}({top}/{bottom})" if is_fraction else found[0]

    return re.sub(r"(: ?| /|/ )(-?\d+)/(\d+)(?![\d.,/])", bracketed, line)


def _with_mixed_result(line: str) -> str:
    """7/2 = 3 + 1/2 gives its result."""
    found = re.fullmatch(r"([^=]+)= ?(\d+) ?\+ ?(\d+) ?/ ?(\d+) ?", line)
    if not found or int(found[3]) >= int(found[4]):
        return line
    asked, whole, top, bottom = found.groups()
    claims = _claims(asked)
    value = value_of(claims[0].expression) if claims else None
    is_result = isinstance(value, Fraction) and value.denominator != 1
    return f"{asked}={whole} {top}/{bottom}" if is_result else line
