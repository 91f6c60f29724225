"""The characters, numbers and expressions that a typed calculation is made of."""

import re
import unicodedata
from fractions import Fraction
from itertools import accumulate
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from .arithmetic import Operation
from .expressions import Expression, Join, Numeral, Opposite, write_number
from .refusals import Reason, Refusal

MAX_LENGTH = 1500  # characters, which is room for a whole deck written as steps
MAX_DEPTH = 50  # parentheses inside parentheses
MAX_OPERATIONS = 100  # in one expression, so that walking one by recursion is safe
_MAX_DIGITS = 64  # a whole deck multiplied together has fewer


# Characters

# "/" may divide or write a fraction. ":" only divides, and the fraction slash never does.
FRACTION_SLASH = "\N{FRACTION SLASH}"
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
UNKNOWN = re.compile(rf"[^-+*:/{FRACTION_SLASH}()=;,. 0-9AJQKajqk]")


def plain_text(text: str) -> str:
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
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")
_UNSIGNED = (
    rf"\d+ \d+ ?[\/{FRACTION_SLASH}] ?\d+|\d+{FRACTION_SLASH}\d+|\d*\.\d+|\d+,\d+|\d+\.?|[AJQKajqk]"
)
_NUMBER = re.compile(rf"(-?) ?(?:(\d+) ?/ ?(-?\d+)|({_UNSIGNED}))")


def as_number(text: str) -> Fraction | None:
    """The number that this text is, if it is nothing more."""
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    minus, top, bottom, unsigned = match.groups()
    number = _unsigned(unsigned) if unsigned else _fraction(top, bottom)
    return None if number is None else _numeral(-number if minus else number, text)


def _numeral(number: Fraction, text: str) -> Fraction:
    text = re.sub(rf" ?[/{FRACTION_SLASH}] ?", "/", text).replace("- ", "-")
    return Numeral.of(number, text) if re.search(r"[/.,]-?\d", text) else number


def as_result(number: Fraction, text: str) -> Fraction:
    """Answering 12 ÷ 2 with 12/2 would leave the arithmetic undone."""
    if number.denominator == 1 and ("/" in text or FRACTION_SLASH in text):
        raise Refusal(Reason.WHOLE_NUMBER_AS_FRACTION)
    return number


def _unsigned(text: str) -> Fraction | None:
    match re.split(rf"[ /{FRACTION_SLASH}]+", text):
        case [whole, top, bottom]:
            return int(whole) + Fraction(int(top), int(bottom)) if int(top) < int(bottom) else None
        case [top, bottom]:
            return _fraction(top, bottom)
    return Fraction(_RANKS.get(text.upper(), text.replace(",", ".")))


def _fraction(top: str, bottom: str) -> Fraction | None:
    return Fraction(int(top), int(bottom)) if int(bottom) else None


# Expressions

_GRAMMAR = rf"""
    ?sum: product | sum (PLUS | MINUS) product -> join
    ?product: operand | product (TIMES | DIVIDE) operand -> join
    ?operand: number | MINUS number -> negative
        | "(" sum ")" | MINUS "(" sum ")" -> opposite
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
        return _numeral(-number, f"-{write_number(number, as_typed=True)}")

    def opposite(self, minus: str, inside: Expression) -> Expression:
        is_plain = isinstance(inside, Fraction) and inside >= 0
        return self.negative(minus, cast(Fraction, inside)) if is_plain else Opposite.of(inside)

    def number(self, text: str) -> Fraction:
        number = _unsigned(str(text))
        if number is None:
            raise Refusal(Reason.UNREADABLE)
        return _numeral(number, str(text))


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


def parse(text: str) -> Expression:
    depths = [0, *accumulate((character == "(") - (character == ")") for character in text)]
    if max(depths) > MAX_DEPTH:
        raise Refusal(Reason.TOO_DEEP, limit=MAX_DEPTH)
    if min(depths) < 0 or depths[-1]:
        raise Refusal(Reason.UNMATCHED_BRACKET)
    text = _UNWRITTEN_TIMES.sub("*", re.sub(r"(^|\( ?)\+", r"\1", text))
    if len(re.findall(r"[\w).] ?[-+*/:]", text)) > MAX_OPERATIONS:
        raise Refusal(Reason.TOO_MANY_OPERATIONS, limit=MAX_OPERATIONS)
    try:
        return cast(Expression, _PARSER.parse(text))
    except UnexpectedInput:
        raise Refusal(Reason.UNREADABLE) from None
