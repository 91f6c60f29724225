"""Every skill, in the order that they are taught. One entry adds a skill."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from ..arithmetic import Arithmetic, Operation, Value
from .facts import Fact
from .skill import Deck, Skill, StepTest

_PRODUCTS = (Operation.MULTIPLY, Operation.DIVIDE)


def gettext_noop(text: str) -> str:
    """The name that makemessages looks for. The engine cannot import Django's."""
    return text


# Cards


def _span(low: int, high: int) -> range:
    return range(low, high + 1)


def _signed(low: int, high: int) -> list[int]:
    return [*_span(-high, -low), *_span(low, high)]


def _parts(*denominators: int, below: int = 1) -> list[Fraction]:
    parts = {Fraction(top, bottom) for bottom in denominators for top in range(below * bottom)}
    return sorted(part for part in parts if part.denominator > 1)


def _sums(cards: Sequence[Value], highest: int, size: int = 3) -> Deck:
    return Deck(cards, "+-", cards, cards, highest, size)


def _dividing(divisors: Sequence[int], quotients: Sequence[int], size: int = 3) -> Deck:
    products = sorted({divisor * quotient for divisor in divisors for quotient in quotients})
    return Deck(products, "/", divisors, _span(2, 9), highest=100, size=size, draws=_span(1, 4))


# The steps that skills practice


def _within_ten(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return max(left, result) <= 10


def _crosses_ten(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    low, high = sorted((left, result))
    return low < 10 < high and right < 10


def _regroups(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    part = left if operation is Operation.ADD else result
    return part % 10 + right % 10 >= 10 and max(left, right) > 10


def _in_tables(*tables: int) -> StepTest:
    def test(left: Value, operation: Operation, right: Value, result: Value) -> bool:
        fact = Fact.of(left, operation, right) if operation in _PRODUCTS else None
        return bool(fact and fact.in_times_tables and (fact.low in tables or fact.high in tables))

    return test


def _division_fact(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation is Operation.DIVIDE and max(right, result) <= 12


def _passes_100(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and max(left, result) > 100


def _product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS


def _has_fraction(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return left.denominator > 1 or right.denominator > 1


def _unlike(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return 1 != left.denominator != right.denominator != 1


def _fraction_product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and _has_fraction(left, operation, right, result)


def _has_negative(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return left < 0 or right < 0


def _signed_product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and (left < 0 or right < 0)


def _times(key: str, name: str, example: str, tables: tuple[int, ...]) -> Skill:
    deck = partial(Deck, tables, "*", draws=_span(1, 3))
    return Skill(
        key=key,
        name=name,
        example=example,
        grade=3,
        standards=("3.OA.C.7",),
        promise=gettext_noop("Every deal needs a fact from these tables."),
        arithmetic=Arithmetic.WHOLE,
        practices=_in_tables(*tables),
        steps=(
            [deck(_span(2, 5), _span(1, 6), highest=60)],
            [deck(_span(3, 10), _span(2, 10), highest=100)],
            [deck(_span(4, 12), _span(2, 10), 120, size=4, later_signs="++--/")],
        ),
        takes_focus=True,
    )


_ALL = (
    Skill(
        key="within-10",
        name=gettext_noop("Sums within 10"),
        example="3 + 4",
        grade=1,
        standards=("1.OA.C.6",),
        promise=gettext_noop("Three cards make the target without passing 10."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_within_ten,
        steps=(
            [Deck(_span(1, 4), "+", _span(1, 3), _span(1, 3), highest=7)],
            [_sums(_span(1, 6), highest=10)],
            [Deck(_span(4, 10), "+-", _span(2, 8), _span(2, 8), highest=10)],
        ),
    ),
    Skill(
        key="within-20",
        name=gettext_noop("Sums within 20"),
        example="8 + 5",
        grade=2,
        standards=("2.OA.B.2",),
        promise=gettext_noop("Every deal crosses ten, and can be made without passing 20."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_crosses_ten,
        steps=(
            [Deck(_span(7, 9), "+", _span(3, 7), _span(1, 4), highest=20)],
            [Deck(_span(5, 16), "+-", _span(4, 9), _span(2, 9), highest=20)],
            [Deck(_span(6, 18), "+-", _span(5, 9), _span(2, 9), highest=20, size=4)],
        ),
    ),
    Skill(
        key="within-100",
        name=gettext_noop("Sums within 100"),
        example="47 + 25",
        grade=2,
        standards=("2.NBT.B.5",),
        promise=gettext_noop("Two-digit cards that need regrouping, without passing 100."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_regroups,
        steps=(
            [Deck(_span(11, 29), "+", _span(11, 19), (1, 2, 3, 4, 5, 10), highest=50)],
            [Deck(_span(21, 69), "+-", _span(11, 39), _span(2, 20), highest=100)],
            [Deck(_span(31, 95), "+-", _span(15, 59), _span(5, 30), highest=100, size=4)],
        ),
    ),
    _times("times-2-5-10", gettext_noop("Times 2, 5 and 10"), "5 × 4", (2, 5, 10)),
    _times("times-3-4", gettext_noop("Times 3 and 4"), "3 × 7", (3, 4)),
    _times("times-6-9", gettext_noop("Times 6 to 9"), "7 × 8", (6, 7, 8, 9)),
    Skill(
        key="division",
        name=gettext_noop("Division facts"),
        example="56 ÷ 8",
        grade=3,
        standards=("3.OA.C.7",),
        promise=gettext_noop("Every deal needs a division fact. One card is a product."),
        arithmetic=Arithmetic.WHOLE,
        practices=_division_fact,
        steps=(
            [_dividing(_span(2, 5), _span(3, 6))],
            [_dividing(_span(3, 9), _span(4, 10))],
            [_dividing(_span(6, 12), _span(6, 12), size=4)],
        ),
        takes_focus=True,
    ),
    Skill(
        key="larger-products",
        name=gettext_noop("Larger products"),
        example="24 × 6",
        grade=4,
        standards=("4.NBT.B.5", "4.NBT.B.6"),
        promise=gettext_noop("Every deal needs a multiplication or a division that passes 100."),
        arithmetic=Arithmetic.WHOLE,
        practices=_passes_100,
        steps=(
            [Deck(_span(13, 30), "*", _span(4, 9), _span(2, 10), highest=200)],
            [
                Deck(_span(21, 79), "*", _span(3, 9), _span(2, 12), highest=500),
                Deck(_span(102, 300), "/", _span(3, 9), _span(2, 12), highest=100),
            ],
            [
                Deck(_span(12, 45), "*", _span(11, 25), _span(2, 20), highest=999),
                Deck(_span(200, 999), "/", _span(4, 9), _span(2, 20), highest=200),
            ],
        ),
    ),
    Skill(
        key="like-fractions",
        name=gettext_noop("Like fractions"),
        example="3/8 + 2/8",
        grade=4,
        standards=("4.NF.B.3",),
        promise=gettext_noop("Fraction cards with one denominator."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_has_fraction,
        steps=(
            [_sums(_parts(bottom), highest=1) for bottom in (5, 6, 8)],
            [_sums(_parts(bottom), highest=2) for bottom in (5, 6, 8, 10, 12)],
            [_sums(_parts(bottom, below=2), highest=3, size=4) for bottom in (4, 5, 6, 8)],
        ),
        one_denominator=True,
    ),
    Skill(
        key="brackets",
        name=gettext_noop("Parentheses"),
        example="2 × (5 + 1)",
        grade=5,
        standards=("5.OA.A.1",),
        promise=gettext_noop("Each turn is one expression, which needs parentheses."),
        arithmetic=Arithmetic.WHOLE,
        practices=_product,
        steps=(
            [Deck(_span(1, 6), "+", _span(1, 5), _span(2, 5), 50, later_signs="*")],
            [
                Deck(
                    _span(2, 10),
                    "+-",
                    _span(2, 9),
                    _span(2, 9),
                    100,
                    later_signs="*/",
                    draws=_span(1, 5),
                )
            ],
            [
                Deck(
                    _span(2, 12), "+-", _span(2, 9), _span(2, 9), 100, 4, "+-**/", draws=_span(1, 4)
                )
            ],
        ),
        brackets=True,
    ),
    Skill(
        key="unlike-fractions",
        name=gettext_noop("Unlike fractions"),
        example="1/2 + 1/3",
        grade=5,
        standards=("5.NF.A.1",),
        promise=gettext_noop("Fraction cards with different denominators, and a small common one."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_unlike,
        steps=(
            [_sums(_parts(common), highest=1) for common in (6, 8)],
            [_sums(_parts(*bottoms), highest=2) for bottoms in ((8,), (10,), (4, 6))],
            [_sums(_parts(*bottoms), highest=2) for bottoms in ((12,), (4, 10), (6, 8))],
        ),
    ),
    Skill(
        key="decimals",
        name=gettext_noop("Decimals"),
        example="0.7 + 0.25",
        grade=5,
        standards=("5.NBT.B.7",),
        promise=gettext_noop("Cards in tenths and hundredths."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_has_fraction,
        steps=(
            [_sums(_parts(10), highest=2)],
            [Deck(_parts(10, below=2), "+-", _parts(20)[::2], _parts(20), highest=3)],
            [Deck(_parts(10, below=4), "+-", _parts(100), _parts(20), highest=5, size=4)],
        ),
        decimal=True,
    ),
    Skill(
        key="fraction-products",
        name=gettext_noop("Fraction products"),
        example="2/3 × 3/4",
        grade=6,
        standards=("5.NF.B.4", "6.NS.A.1"),
        promise=gettext_noop("Every deal needs a fraction multiplied or divided."),
        arithmetic=Arithmetic.FRACTIONS,
        practices=_fraction_product,
        steps=(
            [Deck(_parts(3, 4), "*", _span(4, 12), _span(1, 5), highest=12, finest=1)],
            [Deck(_parts(3, 4), "*", _parts(3, 4, 5), [*_parts(4), 1, 2], highest=3, finest=12)],
            [Deck([*_parts(4, 6), 2, 3], "/", _parts(3, 4), [*_parts(4), 1, 2], 12, finest=8)],
        ),
    ),
    Skill(
        key="signed-sums",
        name=gettext_noop("Signed sums"),
        example="−3 + 5",
        grade=7,
        standards=("7.NS.A.1",),
        promise=gettext_noop("Every deal has a negative card."),
        arithmetic=Arithmetic.ADD_SUBTRACT,
        practices=_has_negative,
        steps=(
            [Deck(_span(-6, -1), "+", _span(1, 6), _signed(1, 5), highest=10, later_signs="+")],
            [_sums(_signed(1, 10), highest=20)],
            [Deck(_signed(5, 20), "+-", _signed(5, 20), _signed(1, 12), highest=40, size=4)],
        ),
        signed=True,
    ),
    Skill(
        key="signed-products",
        name=gettext_noop("Signed products"),
        example="−4 × 6",
        grade=7,
        standards=("7.NS.A.2",),
        promise=gettext_noop("Every deal needs a negative number multiplied or divided."),
        arithmetic=Arithmetic.WHOLE,
        practices=_signed_product,
        steps=(
            [Deck(_span(-6, -2), "*", _span(2, 5), _span(1, 6), highest=30, draws=_signed(1, 3))],
            [
                Deck(
                    _signed(2, 9),
                    "*",
                    _signed(2, 9),
                    _signed(2, 9),
                    highest=80,
                    draws=_signed(1, 5),
                )
            ],
            [
                Deck(_signed(3, 10), "*", _signed(3, 9), _signed(2, 9), highest=100, size=4),
                Deck(_signed(12, 72), "/", _signed(3, 9), _signed(2, 9), highest=30),
            ],
        ),
        signed=True,
    ),
)

SKILLS: dict[str, Skill] = {skill.key: skill for skill in _ALL}
# Those of children who may not read yet.
BEFORE_READING = tuple(SKILLS)[:3]
