"""Reading the numbers and calculations that children type, and printing them back.

This is syntax only: whether the numbers are cards on the table is for the game to say.
"""

import re
import unicodedata
from fractions import Fraction
from itertools import accumulate
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from msgspec import Struct

from .arithmetic import Arithmetic, Operation, calculate
from .refusals import Reason, Refusal

MAX_LENGTH = 1500  # characters, which is room for a whole deck written as steps
MAX_DEPTH = 50  # parentheses inside parentheses
MAX_OPERATIONS = 100  # in one expression, so that walking one by recursion is safe
_MAX_DIGITS = 64  # a whole deck multiplied together has fewer


class Join(Struct, frozen=True):
    left: "Expression"
    operation: Operation
    right: "Expression"


Expression = Fraction | Join


class Claim(Struct, frozen=True):
    expression: Expression
    result: Fraction | None
    restated: bool = False  # ends by saying the same another way, as in 6+7=10+3


class Calculation(Struct, frozen=True):
    claims: tuple[Claim, ...]
    run_on: bool = False  # an equals sign was used for "and then", as in 10-4=6+7=13


def read_number(text: str) -> Fraction:
    """Read an answer, such as -4, 7/2, 3 1/2 or 3.5."""
    plain = _plain(text).strip(" ;=").removeprefix("+")
    # A lone number has no steps to split, so a comma groups thousands or marks decimals.
    plain = plain.replace(",", "" if _THOUSANDS.fullmatch(plain) else ".")
    number = _as_number(plain)
    if number is None:
        raise Refusal(Reason.NOT_A_NUMBER)
    return _as_result(number, plain)


def read_calculation(text: str) -> Calculation:
    """Read steps or one expression. Only the last claim may lack its result."""
    plain = _plain(text)
    if unknown := _UNKNOWN.search(plain):
        raise Refusal(Reason.UNKNOWN_SYMBOL, symbol=unknown[0])
    lines = [_read_line(line) for line in _split_steps(plain)]
    claims = tuple(claim for line in lines for claim in line.claims)
    if not claims:
        raise Refusal(Reason.NOTHING_TYPED)
    if any(claim.result is None for claim in claims[:-1]):
        raise Refusal(Reason.RESULT_MISSING)
    if re.search(r"=[ -]*\d+,\d+[ ;]*$", plain):
        # "7/2=3,5" must not be marked as the mistake "7/2=3".
        raise Refusal(Reason.UNREADABLE)
    return Calculation(claims, run_on=any(line.run_on for line in lines))


def value_of(expression: Expression) -> Fraction | None:
    """The exact value, or None if it divides by zero."""
    if isinstance(expression, Fraction):
        return expression
    left, right = value_of(expression.left), value_of(expression.right)
    if left is None or right is None or (expression.operation is Operation.DIVIDE and not right):
        return None
    return calculate(left, expression.operation, right, Arithmetic.FRACTIONS)


def write_number(number: Fraction) -> str:
    return str(number).replace("-", Operation.SUBTRACT.symbol)


def write_expression(expression: Expression) -> str:
    """Print with only the parentheses that keep the grouping, and those around negatives."""
    if isinstance(expression, Fraction):
        return write_number(expression)
    level = _level(expression)
    left = _write_operand(expression.left, bracket_below=level)
    right = _write_operand(expression.right, bracket_below=level + 1)
    return f"{left} {expression.operation.symbol} {right}"


def _write_operand(operand: Expression, bracket_below: int) -> str:
    text = write_expression(operand)
    negative = isinstance(operand, Fraction) and operand < 0
    return f"({text})" if negative or _level(operand) < bracket_below else text


def _level(expression: Expression) -> int:
    """How tightly it holds together in print, where a fraction reads as a division."""
    if isinstance(expression, Fraction):
        return 3 if expression.denominator == 1 else 2
    return 1 if expression.operation in (Operation.ADD, Operation.SUBTRACT) else 2


# Characters

# "/" may divide or write a fraction. ":" only divides, and the fraction slash never does.
_FRACTION_SLASH = "\N{FRACTION SLASH}"
_SPELLINGS = {
    "+": "➕",
    "-": "−–—‐‑‒―﹣➖ー",
    "*": "xX×·⋅∙•∗✕✖・",
    ":": "÷∶➗",
    "/": "∕",
    "(": "[{⟨〈【〔「",
    ")": "]}⟩〉】〕」",
    ",": "、",
    ".": "。",
    ";": "\n\r\v\f\x85\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}",
    "": "\N{VARIATION SELECTOR-16}",
}
_PLAIN = {spelling: plain for plain, spellings in _SPELLINGS.items() for spelling in spellings}
_UNKNOWN = re.compile(rf"[^-+*:/{_FRACTION_SLASH}()=;,. 0-9AJQKajqk]")


def _plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(Reason.TOO_LONG, limit=MAX_LENGTH)
    plain = re.sub(" +", " ", "".join(map(_plain_character, text)))
    if not plain.strip(" ;"):
        raise Refusal(Reason.NOTHING_TYPED)
    if re.search(rf"\d{{{_MAX_DIGITS + 1}}}", plain):
        raise Refusal(Reason.NOT_A_NUMBER)
    return plain


def _plain_character(character: str) -> str:
    # Normalizing the whole text instead would turn 2² into 22 and 3½ into 31/2.
    form = unicodedata.decomposition(character)
    if form.startswith("<fraction>"):
        return f" {unicodedata.normalize('NFKC', character)} "
    if form.startswith(("<wide>", "<narrow>", "<small>")):
        character = unicodedata.normalize("NFKC", character)
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    return "" if unicodedata.category(character) == "Cf" else character


# Numbers

_RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")
_UNSIGNED = (
    rf"\d+ \d+ ?[\/{_FRACTION_SLASH}] ?\d+|\d+{_FRACTION_SLASH}\d+|\d*\.\d+|\d+\.?|[AJQKajqk]"
)
_NUMBER = re.compile(rf"(-?) ?(?:(\d+) ?/ ?(-?\d+)|({_UNSIGNED}))")
_OPENING_FRACTION = re.compile(r"^([-( ]*\d+) ?/ ?(?=\d)")


def _as_number(text: str) -> Fraction | None:
    """The number that this text is, if it is nothing more."""
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    minus, top, bottom, unsigned = match.groups()
    number = _unsigned(unsigned) if unsigned else _fraction(top, bottom)
    return -number if minus and number else number


def _as_result(number: Fraction, text: str) -> Fraction:
    """Answering 12 ÷ 2 with 12/2 would leave the arithmetic undone."""
    if number.denominator == 1 and ("/" in text or _FRACTION_SLASH in text):
        raise Refusal(Reason.WHOLE_NUMBER_AS_FRACTION)
    return number


def _unsigned(text: str) -> Fraction | None:
    match re.split(rf"[ /{_FRACTION_SLASH}]+", text):
        case [whole, top, bottom]:
            return int(whole) + Fraction(int(top), int(bottom)) if int(top) < int(bottom) else None
        case [top, bottom]:
            return _fraction(top, bottom)
    return Fraction(_RANKS.get(text.upper(), text))


def _fraction(top: str, bottom: str) -> Fraction | None:
    return Fraction(int(top), int(bottom)) if int(bottom) else None


# Expressions

_GRAMMAR = rf"""
    ?sum: product | sum (PLUS | MINUS) product -> join
    ?product: operand | product (TIMES | DIVIDE) operand -> join
    ?operand: number | MINUS number -> negative | "(" sum ")"
    number: NUMBER

    PLUS: "+"
    MINUS: "-"
    TIMES: "*"
    DIVIDE: "/" | ":"
    NUMBER: /{_UNSIGNED}/
    %ignore " "
"""
_UNWRITTEN_TIMES = re.compile(r"(?<=[\w)]) ?(?=\()|(?<=\)) ?(?=\w)")


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def join(self, left: Expression, sign: str, right: Expression) -> Join:
        return Join(left, Operation(sign.replace(":", "/")), right)

    def negative(self, _minus: str, number: Fraction) -> Fraction:
        return -number

    def number(self, text: str) -> Fraction:
        number = _unsigned(str(text))
        if number is None:
            raise Refusal(Reason.UNREADABLE)
        return number


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


def _parse(text: str) -> Expression:
    depths = [0, *accumulate((character == "(") - (character == ")") for character in text)]
    if max(depths) > MAX_DEPTH:
        raise Refusal(Reason.TOO_DEEP, limit=MAX_DEPTH)
    if min(depths) < 0 or depths[-1]:
        raise Refusal(Reason.UNMATCHED_BRACKET)
    text = _UNWRITTEN_TIMES.sub("*", text.removeprefix("+"))
    if len(re.findall(r"[\w).] ?[-+*/:]", text)) > MAX_OPERATIONS:
        raise Refusal(Reason.TOO_MANY_OPERATIONS, limit=MAX_OPERATIONS)
    try:
        return cast(Expression, _PARSER.parse(text))
    except UnexpectedInput:
        raise Refusal(Reason.UNREADABLE) from None


# Equals signs

_RESULT = r"= ?-?\d+"
# A line such as "= 8" or "- 3 = 10" carries on from the one above it.
_BREAK_IN_A_STEP = re.compile(rf"[ ;]+(?==)|({_RESULT})[ ;]+(?=[-+*:/] ?\w+ ?{_RESULT} ?(?:;|$))")
# Enter sends the calculation, so children also part steps with a period or only a space.
_BREAK_BETWEEN_STEPS = re.compile(rf"({_RESULT})(?:\. | (?=\w+ ?[-+*:]))")


def _split_steps(plain: str) -> list[str]:
    text = _BREAK_BETWEEN_STEPS.sub(r"\1;", _BREAK_IN_A_STEP.sub(r"\1", plain))
    return [line for line in re.split("[;,]", text) if line.strip()]


def _read_line(line: str) -> Calculation:
    sides = [side.strip() for side in re.split("=[ =]*", line.rstrip(" ="))]
    if len(sides) > 1 and _result_comes_first(sides):
        sides[:2] = sides[1], sides[0]
    claims: list[Claim] = []
    expression: Expression | None = _parse(sides[0])
    restated = False
    for position, side in enumerate(sides[1:], 2):
        if expression is None:  # as in 7÷2 = 7/2 = 3.5, or 6+2 = 8 = 4+4
            if value_of(_parse(side)) != claims[-1].result:
                raise Refusal(Reason.UNREADABLE)
            continue
        result, carried_on = _read_side(side, value_of(expression), last=position == len(sides))
        restated = result is None
        if result is not None:
            claims.append(Claim(expression, result))
            expression = carried_on
    if expression is not None:
        claims.append(Claim(expression, None, restated))
    return Calculation(tuple(claims), run_on=len(claims) > 1)


def _result_comes_first(sides: list[str]) -> bool:
    first, second = _parse(sides[0]), _parse(sides[1])
    if isinstance(first, Fraction):
        return isinstance(second, Join)
    # 7/2 = 7÷2, but neither 6/2 = 3 nor the run-on 6/2 = 3+5.
    number = _as_number(sides[0])
    return (
        len(sides) == 2
        and _as_number(sides[1]) is None
        and number not in (None, _first_number(second))
    )


def _read_side(
    side: str, value: Fraction | None, *, last: bool
) -> tuple[Fraction | None, Expression | None]:
    """Split what follows an equals sign into the result given and any sum that carries on.

    Where there are two readings, the `value` of what came before picks the one that is right.
    """
    written, number = _parse(side), _as_number(side)
    if isinstance(written, Fraction):
        return _as_result(written, side), None
    if _first_number(written) == value:  # 10-4 = 6+7, and also 6+6 = 12/2
        return value, written
    # In 12÷2 = 12/2 = 6 the result is still to come.
    if number is not None and (last or (number == value and number.denominator != 1)):
        return _as_result(number, side), None
    if value is not None and value.denominator != 1 and _OPENING_FRACTION.match(side):
        carried_on = _parse(_OPENING_FRACTION.sub(rf"\1{_FRACTION_SLASH}", side))
        if _first_number(carried_on) == value or value_of(written) != value:  # 7÷2 = 7/2×4
            return _first_number(carried_on), carried_on
    if value_of(written) == value:  # 2×(4+1) = 2×5 says the same thing again, and truly
        return None, None
    return _first_number(written), written


def _first_number(expression: Expression) -> Fraction:
    while isinstance(expression, Join):
        expression = expression.left
    return expression
