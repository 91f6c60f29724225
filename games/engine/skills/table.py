"""Every skill, in the order that they are taught. One entry adds a skill."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from ..arithmetic import Arithmetic, Operation, Value
from . import step_tests
from .facts import Fact
from .skill import Deck, Form, Skill

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE = Operation


def gettext_noop(text: str) -> str:
    """The name that makemessages looks for. The engine cannot import Django's."""
    return text


def _span(low: int, high: int, by: int = 1) -> range:
    return range(low, high + 1, by)


def _signed(low: int, high: int) -> list[int]:
    return [*_span(-high, -low), *_span(low, high)]


def _parts(*denominators: int, above: int = 0, below: int = 1) -> list[Fraction]:
    parts = {Fraction(top, bottom) for bottom in denominators for top in range(below * bottom)}
    return sorted(part for part in parts if part.denominator > 1 and part > above)


def _sums(cards: Sequence[Value], highest: int, size: int = 3) -> Deck:
    return Deck(cards, "+-", cards, highest, cards, size)


def _dividing(divisors: Sequence[int], quotients: Sequence[int], size: int = 3) -> Deck:
    products = sorted({divisor * quotient for divisor in divisors for quotient in quotients})
    return Deck(products, "/", divisors, 100, _span(2, 9), size, draws=_span(1, 4))


def _facts(operation: Operation, *tests: Callable[[int, int], bool]) -> list[Fact]:
    """Those that pass the first test, then those that pass the next. Small ones come first."""
    pairs = sorted(((a, b) for b in _span(1, 10) for a in _span(0, b)), key=sum)
    passing = (pair for test in tests for pair in pairs if test(*pair))
    return [Fact(low, operation, high) for low, high in dict.fromkeys(passing)]


def _table(number: int, least: int = 2) -> Callable[[int, int], bool]:
    return lambda low, high: number in (low, high) and low + high - number >= least


def _times_decks(*tables: int) -> tuple[Sequence[Deck], ...]:
    deck = partial(Deck, tables, "*", draws=_span(1, 3))
    return (
        [deck(_span(2, 7), 70, _span(1, 12))],
        [deck(_span(3, 10), 100, _span(2, 10))],
        [deck(_span(4, 10), 100, _span(2, 10), size=4, later_signs="++--/")],
    )


_Times = partial(
    Skill,
    grade=3,
    standards=("3.OA.C.7",),
    promise=gettext_noop("Every deal needs a fact from these tables."),
    arithmetic=Arithmetic.WHOLE,
)
_THREES_AND_FOURS = _facts(_MULTIPLY, lambda a, b: a in (3, 4) and b not in (5, 10))
_SIXES_TO_NINES = _facts(
    _MULTIPLY,
    lambda a, b: 6 <= a == b < 10,
    lambda a, b: 6 <= a < b == 9,
    lambda a, b: 6 <= a < b < 9,
)
_ACROSS_TEN = Deck(_span(2, 18), "+-", _span(2, 9), 20, _span(1, 19))
_PARTNERS = _facts(_SUBTRACT, lambda a, b: a + b == 10 and a in (1, 2, 5), lambda a, b: a + b == 10)

_ALL = (
    Skill(
        key="count",
        name=gettext_noop("How many?"),
        example="● ● ●",
        grade=0,
        standards=("K.CC.B.5",),
        form=Form.COUNT,
    ),
    Skill(
        key="more",
        name=gettext_noop("Which is more?"),
        example="5 > 3",
        grade=0,
        standards=("K.CC.C.6",),
        needs=("count",),
        form=Form.MORE,
    ),
    Skill(
        key="within-5",
        name=gettext_noop("Sums within 5"),
        example="2 + 1",
        grade=0,
        standards=("K.OA.A.3", "K.OA.A.5"),
        needs=("count",),
        facts=(
            _facts(_ADD, lambda a, b: a == 1 and b < 5, lambda a, b: a == 0 and b <= 5),
            _facts(_ADD, lambda a, b: a > 0 and a + b <= 5),
            _facts(_SUBTRACT, lambda a, b: a > 0 and a + b <= 5, lambda a, b: a + b <= 5),
        ),
    ),
    Skill(
        key="partners-10",
        name=gettext_noop("Make ten"),
        example="7 + ? = 10",
        grade=0,
        standards=("K.OA.A.4",),
        needs=("within-5",),
        facts=(_PARTNERS[:3], _PARTNERS, _PARTNERS),
    ),
    Skill(
        key="within-10",
        name=gettext_noop("Sums within 10"),
        example="3 + 4",
        grade=1,
        standards=("1.OA.C.6",),
        needs=("within-5", "more"),
        facts=(
            _facts(_ADD, *(lambda a, b, by=by: a == by and 5 < a + b <= 10 for by in (1, 0, 2))),
            _facts(_ADD, lambda a, b: 3 <= a == b <= 5, lambda a, b: a >= 3 and a + b <= 10),
            _facts(_SUBTRACT, lambda a, b: a > 0 and 5 < a + b < 10, lambda a, b: 5 < a + b < 10),
        ),
        promise=gettext_noop("Three cards make the target without passing 10."),
        practices=step_tests.within_ten,
        decks=(
            [Deck(_span(1, 6), "+", _span(1, 4), 10, _span(1, 5))],
            [_sums(_span(1, 7), highest=10)],
            [Deck(_span(4, 10), "+-", _span(2, 8), 10, _span(2, 8))],
        ),
    ),
    Skill(
        key="tens-ones",
        name=gettext_noop("Tens and ones"),
        example="34 + 20",
        grade=1,
        standards=("1.NBT.C.4", "1.NBT.C.5", "1.NBT.C.6"),
        needs=("within-10",),
        practices=step_tests.stays_in_place,
        decks=(
            [Deck(_span(10, 90, 10), "+", _span(1, 9), 99), Deck(_span(11, 89), "+-", [10], 99)],
            [
                Deck(_span(11, 88), "+", _span(2, 8), 99),
                Deck(_span(11, 79), "+", _span(20, 60, 10), 99),
            ],
            [
                Deck(_span(21, 68), "+", _span(11, 38), 99),
                Deck(_span(30, 90, 10), "-", _span(20, 70, 10), 99),
            ],
        ),
    ),
    Skill(
        key="within-20",
        name=gettext_noop("Sums within 20"),
        example="8 + 5",
        grade=2,
        standards=("1.OA.C.6", "2.OA.B.2"),
        needs=("within-10", "partners-10"),
        facts=(
            _facts(_ADD, lambda a, b: a > 0 and b == 10, lambda a, b: a == b > 5),
            _facts(
                _ADD, lambda a, b: a + b > 10 and a < b == 9, lambda a, b: a + b > 10 and a < b < 9
            ),
            _facts(_SUBTRACT, lambda a, b: a + b > 10 and b in (a, 10), lambda a, b: a + b > 10),
        ),
        promise=gettext_noop("Every deal crosses ten, and can be made without passing 20."),
        practices=step_tests.crosses_ten,
        decks=(
            [Deck(_span(2, 9), "+", _span(2, 9), 20, _span(1, 17)), _ACROSS_TEN],
            [_ACROSS_TEN],
            [_ACROSS_TEN, Deck(_span(6, 18), "+-", _span(5, 9), 20, _span(2, 14), size=4)],
        ),
    ),
    Skill(
        key="within-100",
        name=gettext_noop("Sums within 100"),
        example="47 + 25",
        grade=2,
        standards=("2.NBT.B.5",),
        needs=("within-20", "tens-ones"),
        promise=gettext_noop("Two-digit cards that need regrouping, without passing 100."),
        practices=step_tests.regroups,
        decks=(
            [Deck(_span(11, 29), "+", _span(11, 19), 50, _span(2, 9))],
            [Deck(_span(21, 69), "+-", _span(11, 39), 100, _span(2, 20))],
            [Deck(_span(31, 95), "+-", _span(15, 59), 100, _span(5, 30), size=4)],
        ),
    ),
    _Times(
        key="times-2-5-10",
        name=gettext_noop("Times 2, 5 and 10"),
        example="5 × 4",
        needs=("within-20",),
        facts=(
            _facts(_MULTIPLY, _table(2), _table(10)),
            _facts(_MULTIPLY, _table(5), _table(2, least=6)),
            _facts(_MULTIPLY, _table(5, least=6), _table(1, least=1), _table(0)),
        ),
        practices=step_tests.in_tables(2, 5, 10),
        decks=_times_decks(2, 5, 10),
    ),
    _Times(
        key="times-3-4",
        name=gettext_noop("Times 3 and 4"),
        example="3 × 7",
        needs=("times-2-5-10",),
        facts=(_THREES_AND_FOURS[:6], _THREES_AND_FOURS, _THREES_AND_FOURS[4:]),
        practices=step_tests.in_tables(3, 4),
        decks=_times_decks(3, 4),
    ),
    _Times(
        key="times-6-9",
        name=gettext_noop("Times 6 to 9"),
        example="7 × 8",
        needs=("times-3-4",),
        facts=(_SIXES_TO_NINES[:7], _SIXES_TO_NINES, _SIXES_TO_NINES[4:]),
        practices=step_tests.in_tables(6, 7, 8, 9),
        decks=_times_decks(6, 7, 8, 9),
    ),
    _Times(
        key="division",
        name=gettext_noop("Division facts"),
        example="56 ÷ 8",
        needs=("times-3-4",),
        facts=(
            _facts(_DIVIDE, _table(2), _table(10), _table(5), _table(1, least=1), _table(0)),
            [Fact(fact.low, _DIVIDE, fact.high) for fact in _THREES_AND_FOURS],
            [Fact(fact.low, _DIVIDE, fact.high) for fact in _SIXES_TO_NINES],
        ),
        promise=gettext_noop("Every deal needs a division fact. One card is a product."),
        practices=step_tests.division_fact,
        decks=(
            [_dividing(_span(2, 5), _span(2, 10))],
            [_dividing(_span(3, 9), _span(4, 10))],
            [_dividing(_span(6, 10), _span(6, 10), size=4)],
        ),
    ),
    Skill(
        key="within-1000",
        name=gettext_noop("Sums within 1,000"),
        example="370 + 250",
        grade=3,
        standards=("3.NBT.A.2",),
        needs=("within-100",),
        decks=(
            [Deck(_span(110, 890, 10), "+-", _span(100, 500, 100), 1000)],
            [Deck(_span(110, 890, 10), "+-", _span(30, 390, 10), 1000)],
            [Deck(_span(101, 899), "+-", _span(15, 99), 1000)],
        ),
    ),
    Skill(
        key="tens-times",
        name=gettext_noop("Times tens"),
        example="4 × 60",
        grade=3,
        standards=("3.NBT.A.3",),
        needs=("times-3-4", "tens-ones"),
        arithmetic=Arithmetic.WHOLE,
        decks=(
            [Deck(_span(2, 5), "*", _span(20, 50, 10), 900)],
            [Deck(_span(2, 5), "*", _span(30, 90, 10), 900)],
            [Deck(_span(6, 9), "*", _span(30, 90, 10), 900)],
        ),
    ),
    Skill(
        key="fraction-line",
        name=gettext_noop("Fractions on a line"),
        example="1/4, 2/4, 3/4",
        grade=3,
        standards=("3.NF.A.2",),
        needs=("within-10",),
        form=Form.LINE,
    ),
    Skill(
        key="equal-fractions",
        name=gettext_noop("Equal fractions"),
        example="2/3 = ?/6",
        grade=4,
        standards=("3.NF.A.3", "4.NF.A.1"),
        needs=("fraction-line", "times-3-4"),
    ),
    Skill(
        key="compare-fractions",
        name=gettext_noop("Comparing fractions"),
        example="3/4 > 2/3",
        grade=4,
        standards=("3.NF.A.3", "4.NF.A.2"),
        needs=("equal-fractions",),
        form=Form.MORE,
    ),
    Skill(
        key="larger-products",
        name=gettext_noop("Larger products"),
        example="24 × 6",
        grade=4,
        standards=("4.NBT.B.5", "4.NBT.B.6"),
        needs=("times-6-9", "division", "tens-times", "within-1000"),
        promise=gettext_noop("Every deal needs a multiplication or a division that passes 100."),
        arithmetic=Arithmetic.WHOLE,
        practices=step_tests.passes_100,
        decks=(
            [Deck(_span(13, 30), "*", _span(4, 9), 200, _span(2, 10))],
            [
                Deck(_span(21, 79), "*", _span(3, 9), 500, _span(2, 12)),
                Deck(_span(102, 300), "/", _span(3, 9), 100, _span(2, 12)),
            ],
            [
                Deck(_span(12, 45), "*", _span(11, 25), 999, _span(2, 20)),
                Deck(_span(200, 999), "/", _span(4, 9), 200, _span(2, 20)),
            ],
        ),
    ),
    Skill(
        key="like-fractions",
        name=gettext_noop("Like fractions"),
        example="3/8 + 2/8",
        grade=4,
        standards=("4.NF.B.3",),
        needs=("fraction-line", "within-20"),
        promise=gettext_noop("Fraction cards with one denominator."),
        practices=step_tests.has_fraction,
        decks=(
            [_sums(_parts(bottom), highest=1) for bottom in (5, 6, 8, 10)],
            [_sums(_parts(bottom), highest=2) for bottom in (5, 6, 8, 10, 12)],
            [_sums(_parts(bottom, below=2), highest=3, size=4) for bottom in (4, 5, 6, 8)],
        ),
        one_denominator=True,
    ),
    Skill(
        key="mixed-numbers",
        name=gettext_noop("Mixed numbers"),
        example="1\N{NO-BREAK SPACE}1/4 + 2\N{NO-BREAK SPACE}2/4",
        grade=4,
        standards=("4.NF.B.3c",),
        needs=("like-fractions",),
        decks=(
            [Deck(_parts(n, above=1, below=4), "+", _parts(n), 5) for n in (3, 4, 5, 6)],
            [Deck(_parts(n, above=1, below=4), "+", _parts(n, below=3), 7) for n in (4, 5, 6, 8)],
            [Deck(_parts(n, above=2, below=6), "-", _parts(n, below=3), 6) for n in (3, 4, 5, 8)],
        ),
        one_denominator=True,
        mixed=True,
    ),
    Skill(
        key="decimals",
        name=gettext_noop("Decimals"),
        example="0.7 + 0.25",
        grade=5,
        standards=("5.NBT.B.7",),
        needs=("within-100",),
        promise=gettext_noop("Cards in tenths and hundredths."),
        practices=step_tests.has_fraction,
        decks=(
            [_sums(_parts(10), highest=2)],
            [Deck(_parts(10, below=2), "+-", _parts(20)[::2], 3, _parts(20))],
            [Deck(_parts(10, below=4), "+-", _parts(100), 5, _parts(20), size=4)],
        ),
        decimal=True,
    ),
    Skill(
        key="brackets",
        name=gettext_noop("Parentheses"),
        example="2 × (5 + 1)",
        grade=5,
        standards=("5.OA.A.1",),
        needs=("times-6-9", "division"),
        promise=gettext_noop("Each turn is one expression, which needs parentheses."),
        arithmetic=Arithmetic.WHOLE,
        practices=step_tests.product,
        decks=(
            [Deck(_span(1, 8), "+", _span(1, 7), 60, _span(2, 7), later_signs="*")],
            [Deck(_span(2, 10), "+-", _span(2, 9), 100, _span(2, 9), 3, "*/", draws=_span(1, 5))],
            [
                Deck(
                    _span(2, 12), "+-", _span(2, 9), 100, _span(2, 9), 4, "+-**/", draws=_span(1, 4)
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
        needs=("like-fractions", "equal-fractions"),
        promise=gettext_noop("Fraction cards with different denominators, and a small common one."),
        practices=step_tests.unlike,
        decks=(
            [_sums(_parts(common), highest=2) for common in (6, 8, 10, 12)],
            [_sums(_parts(*bottoms), highest=2) for bottoms in ((8,), (10,), (4, 6), (12,))],
            [_sums(_parts(*bottoms), highest=2) for bottoms in ((12,), (4, 10), (6, 8))],
        ),
    ),
    Skill(
        key="decimal-products",
        name=gettext_noop("Decimal products"),
        example="0.3 × 4",
        grade=5,
        standards=("5.NBT.B.7",),
        needs=("decimals", "times-6-9", "division"),
        arithmetic=Arithmetic.FRACTIONS,
        practices=step_tests.short_decimal,
        decks=(
            [Deck(_parts(10, below=2), "*", _span(2, 9), 12)],
            [
                Deck(_parts(10), "*", _parts(10), 1),
                Deck(_parts(10, below=8), "/", _span(2, 9), 1, finest=10),
            ],
            [
                Deck(_parts(10, below=8), "/", _parts(10), 12, finest=1),
                Deck(_parts(100)[:25], "*", _span(2, 9), 2),
            ],
        ),
        decimal=True,
    ),
    Skill(
        key="fraction-products",
        name=gettext_noop("Fraction products"),
        example="2/3 × 3/4",
        grade=6,
        standards=("5.NF.B.4", "6.NS.A.1"),
        needs=("equal-fractions", "like-fractions", "division"),
        promise=gettext_noop("Every deal needs a fraction multiplied or divided."),
        arithmetic=Arithmetic.FRACTIONS,
        practices=step_tests.fraction_product,
        decks=(
            [Deck(_parts(3, 4, 5), "*", _span(4, 20), 20, _span(1, 6), finest=1)],
            [Deck(_parts(3, 4, 5), "*", _parts(3, 4, 5), 3, [*_parts(3, 4), 1, 2], finest=20)],
            [Deck([*_parts(4, 6), 2, 3], "/", _parts(3, 4), 12, [*_parts(4), 1, 2], finest=8)],
        ),
    ),
    Skill(
        key="percent",
        name=gettext_noop("Percent"),
        example="25% × 80",
        grade=6,
        standards=("6.RP.A.3c",),
        needs=("division", "tens-times", "equal-fractions"),
    ),
    Skill(
        key="signed-sums",
        name=gettext_noop("Signed sums"),
        example="−3 + 5",
        grade=7,
        standards=("7.NS.A.1",),
        needs=("within-100",),
        promise=gettext_noop("Every deal has a negative card."),
        practices=step_tests.has_negative,
        decks=(
            [Deck(_span(-9, -1), "+", _span(1, 9), 12, _span(-9, -1), later_signs="+")],
            [_sums(_signed(1, 10), highest=20)],
            [Deck(_signed(5, 20), "+-", _signed(5, 20), 40, _signed(1, 12), size=4)],
        ),
        signed=True,
    ),
    Skill(
        key="signed-products",
        name=gettext_noop("Signed products"),
        example="−4 × 6",
        grade=7,
        standards=("7.NS.A.2",),
        needs=("signed-sums", "times-6-9", "division"),
        promise=gettext_noop("Every deal needs a negative number multiplied or divided."),
        arithmetic=Arithmetic.WHOLE,
        practices=step_tests.signed_product,
        decks=(
            [Deck(_span(-6, -2), "*", _span(2, 5), 30, _span(1, 8), draws=_signed(1, 3))],
            [Deck(_signed(2, 9), "*", _signed(2, 9), 80, _signed(2, 9), draws=_signed(1, 5))],
            [
                Deck(_signed(3, 10), "*", _signed(3, 9), 100, _signed(2, 9), size=4),
                Deck(_signed(12, 72), "/", _signed(3, 9), 30, _signed(2, 9)),
            ],
        ),
        signed=True,
    ),
)

SKILLS: dict[str, Skill] = {skill.key: skill for skill in _ALL}
# Those that Quad and Beat the Dealer can be dealt for.
BUILDING_SKILLS = {key: skill for key, skill in SKILLS.items() if skill.promise}
# Those of children who may not read yet.
BEFORE_READING = tuple(key for key, skill in SKILLS.items() if skill.grade <= 2)


def _in_teaching_order() -> dict[Fact, tuple[str, int]]:
    taught: dict[Fact, tuple[str, int]] = {}
    for skill in _ALL:
        for step, facts in enumerate(skill.facts, 1):
            taught |= {fact: (skill.key, step) for fact in facts if fact not in taught}
    return taught


# Every fact that is followed, with the skill and step that bring it in.
FACTS = _in_teaching_order()
