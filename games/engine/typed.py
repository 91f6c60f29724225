"""Reading the numbers and calculations that children type or dictate.

This is syntax only: whether the numbers are cards on the table is for the game to say.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from .claims import Calculation, Claim, read_line
from .expressions import Expression, Join, has_fractions, value_of, write_expression, write_number
from .lines import meanings, split_lines, with_slashes_paired
from .moves import VERSION
from .refusals import Reason, Refusal
from .syntax import (
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_OPERATIONS,
    THOUSANDS,
    UNKNOWN,
    as_number,
    as_result,
    plain_text,
)
from .words import in_figures

__all__ = [
    "MAX_DEPTH",
    "MAX_LENGTH",
    "MAX_OPERATIONS",
    "Calculation",
    "Claim",
    "Expression",
    "Join",
    "read_answer",
    "read_calculation",
    "read_number",
    "value_of",
    "write_expression",
    "write_number",
]

_DIGITS = re.compile("[0-9]{1,4}")
_GOES_ON = re.compile(r"([.,]\d+)(?:\.{2,}|…+)")  # as in 0.666...


def read_number(text: str) -> Fraction:
    """Read a number in figures, such as -4, 7/2, 3 1/2 or 3.5."""
    plain = plain_text(text).strip(" ;=").removeprefix("+")
    # A lone number has no steps to split, so a comma groups thousands or marks decimals.
    plain = plain.replace(",", "" if THOUSANDS.fullmatch(plain) else ".")
    return as_result(_number(plain), plain)


def read_answer(text: str, asked: Expression, version: int = VERSION) -> Fraction:
    """Read the answer to a question, in figures or words and in any of its equal forms."""
    if version == 1:
        return read_number(text)
    if _DIGITS.fullmatch(text):  # As nearly all are.
        return Fraction(int(text))
    plain = _plain_figures(text).lstrip(" ;=→+").rstrip(" ;=.,")
    plain = re.sub(" ?& ?", " ", plain)
    if has_fractions(asked):
        plain = re.sub(r"^(\d+) ?\+ ?(?=\d+/)", r"\1 ", plain)
    number = _number(plain.replace(",", "") if THOUSANDS.fullmatch(plain) else plain)
    if has_fractions(asked):
        # Between 1,250 and 1.25, a fraction means the one that is not whole.
        return as_number(plain) or number
    return as_result(number, plain)


def read_calculation(text: str, version: int = VERSION) -> Calculation:
    """Read steps or one expression. Only the last claim may lack its result."""
    if version == 1:
        return _read_lines(_lines_of_version_1(plain_text(text)), version)
    plain = _plain_figures(text)
    if unknown := UNKNOWN.search(re.sub("[&→]", "", plain)):
        raise Refusal(Reason.UNKNOWN_SYMBOL, symbol=unknown[0])
    lines = split_lines(plain)
    if not lines and "=" in plain:
        raise Refusal(Reason.UNREADABLE)
    likeliest, *others = dict.fromkeys(zip(*map(meanings, lines), strict=True)) or [()]
    calculation = _read_lines(likeliest, version)
    paired = tuple(map(with_slashes_paired, likeliest))
    return replace(
        calculation,
        others=tuple(filter(None, (_alternative(other, calculation) for other in others))),
        last_resort=None if paired == likeliest else _alternative(paired, calculation),
    )


def _plain_figures(text: str) -> str:
    plain = plain_text(text if len(text) > MAX_LENGTH else in_figures(_GOES_ON.sub(r"\1", text)))
    if re.search(r"\d.* r\b", plain):
        raise Refusal(Reason.REMAINDER)
    return plain


def _number(plain: str) -> Fraction:
    number = as_number(plain)
    if number is None:
        raise Refusal(Reason.NOT_A_NUMBER)
    return number


def _read_lines(lines: Sequence[str], version: int) -> Calculation:
    read = [read_line(line, version) for line in lines]
    claims = tuple(claim for line in read for claim in line.claims)
    if not claims:
        raise Refusal(Reason.NOTHING_TYPED)
    if any(claim.result is None for claim in claims[:-1]):
        raise Refusal(Reason.RESULT_MISSING)
    return Calculation(claims, any(line.run_on for line in read), version)


def _alternative(lines: Sequence[str], likeliest: Calculation) -> Calculation | None:
    """Another meaning. A last line with no result ends a turn, so they must agree on that."""
    with suppress(Refusal):
        other = _read_lines(lines, likeliest.version)
        if (other.claims[-1].result is None) == (likeliest.claims[-1].result is None):
            return other
    return None


def _lines_of_version_1(plain: str) -> list[str]:
    """Stored games replay through this, so it never changes."""
    if unknown := UNKNOWN.search(plain):
        raise Refusal(Reason.UNKNOWN_SYMBOL, symbol=unknown[0])
    result = r"= ?-?\d+"
    text = re.sub(rf"[ ;]+(?==)|({result})[ ;]+(?=[-+*:/] ?\w+ ?{result} ?(?:;|$))", r"\1", plain)
    text = re.sub(rf"({result})(?:\. | (?=\w+ ?[-+*:]))", r"\1;", text)
    return [line for line in re.split("[;,]", text) if line.strip()]
