"""Whatever is true is accepted, and nothing false."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from games.engine.answers import Attempts
from games.engine.arithmetic import Arithmetic, Operation, Step, calculate, exact
from games.engine.cards import Card
from games.engine.events import Answered
from games.engine.moves import Finish, TakeStep, TypeCalculation
from games.engine.options import CalculationOptions
from games.engine.refusals import Reason, Refusal
from games.engine.resolving import resolve_calculation
from games.engine.workspace import Work
from tests.games.engine.rigging import talk

CASES = [
    json.loads(line)
    for name in ("typed.jsonl", "typed_skills.jsonl")
    for line in (Path(__file__).parent / name).read_text("utf-8").splitlines()
]


def quad(cards, target, arithmetic="fractions"):
    options = {"arithmetic": Arithmetic(arithmetic), "two_card_target": target > 13}
    return talk("quad", cards, target, **options)


def verdict(events):
    marks = [event.correct for event in events if isinstance(event, Answered)]
    assert marks, "nothing was marked"
    return "right" if all(marks) else "miss"


def enter(cards, text):
    """Type at cards of any value. Returns the verdict and the values that are left."""
    hand = [Card(f"c{place}", exact(value)) for place, value in enumerate(cards)]
    options = CalculationOptions(arithmetic=Arithmetic.FRACTIONS)
    try:
        move = resolve_calculation(TypeCalculation(text), Work(Attempts()), hand, options)
        work, events = Work(Attempts()).apply(move, hand, options, None)
    except Refusal as refusal:
        return refusal.reason, None
    return verdict(events), [piece.value for piece in work.pieces(hand)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"][-1])
def test_samples(case):
    if "skill" in case:
        cards = list(map(exact, case["cards"]))
        table = talk("quad", cards, exact(case["target"]), skill=case["skill"])
    else:
        table = quad(case["cards"], case["target"], case["arithmetic"])
    *earlier, last = case["typed"]
    assert all(verdict(table.play(text)) == "right" for text in earlier)
    if case["outcome"] == "message":
        assert table.refusal(last).reason in (Reason.REMAINDER, Reason.ROUNDED)
    else:
        assert verdict(table.play(last)) == case["outcome"]


@pytest.mark.parametrize(
    ("cards", "text", "result"),
    [
        ("9 8 4", "Nine take away eight is equal to one, and then plus four makes five!", "5"),
        ("7 3 4", "seven times three is twenty-one so twenty one plus four is twenty five", "25"),
        ("13 8 1", "king times eight is a hundred and four. 104 and ace is 105", "105"),
        ("20 4", "twenty and four is twenty four", "24"),
        ("7 2", "seven divided by two is three and a half", "7/2"),
        ("7 4", "seven over four equals one point seven five", "7/4"),
        ("12 3/4", "twelve divided by three quarters is sixteen", "16"),
        ("3 7", "three minus seven is negative four", "-4"),
        ("9 8 4", "nueve menos ocho es uno y uno más cuatro son cinco", "5"),
        (
            "8 4 2",
            "ocho por cuatro es igual a treinta y dos, luego 32 entre dos da dieciseis",
            "16",
        ),
        ("7 2", "¡siete dividido entre dos es tres y medio!", "7/2"),
        ("7 2 4", "7 entre 2 es tres y medio y 3,5 por 4 son 14", "14"),
        ("7 2", "siete entre dos es tres coma cinco", "7/2"),
        ("9 8 4", "تسعة ناقص ثمانية يساوي واحد ثم واحد زائد أربعة يساوي خمسة", "5"),
        ("6 4 11", "ستة ضرب اربعه يساوي أربعة وعشرون، ٢٤ ناقص أحد عشر يساوي ثلاثة عشر", "13"),
        ("7 2", "سبعة تقسيم اثنين يساوي ثلاثة ونصف", "7/2"),
        ("7 2 4", "٧÷٢=٣٫٥، ٣٫٥×٤=١٤", "14"),
        ("9 8 4", "九减八等于一，然后一加四等于五。", "5"),
        ("7 3 5", "七乘以三等于二十一，二十一乘五等于一百零五", "105"),
        ("3 4 12", "三除以四等于四分之三，十二除以四分之三等于十六", "16"),
        ("7 2", "七除以二等于三又二分之一", "7/2"),
        ("2 5 2", "二减五等于负三再除以二等于负一点五", "-3/2"),
        ("10 4 7", "１０－４＝６。６＋７＝１３！", "13"),
        ("10 4 7", "10-4 → 6 → 6+7 → 13", "13"),
        ("7 2 4", "7/2=3,5,3,5*4=14", "14"),
        ("7 2 4", "7/2=3 1/2*4=14", "14"),
        ("7 2 4 1", "7/2=3,5; 15=4*3,5+1", "15"),
        ("6 2 4", "6+2=8 4/8=1/2", "1/2"),
        ("10 4 3", "10-4=6 -3=3", "3"),
        ("3 1 2", "7/2=3+1/2", "7/2"),
        ("13 12 11", "13*12*11=1,716", "1716"),
        ("3 4 7", "-3*(4-7)=9", "9"),
        ("3 4 7 2", "-(2+(4-7)*3)=7", "7"),
        ("3 4 10", "10+-(3+4)=3", "3"),
        ("3 4 12", "12÷3/4=16", "16"),
        ("3 4 12", "12÷3/4=1", "1"),
        ("3/4 3 4", "3/4+3/4=1 1/2", "3/2"),
        ("3/4 1/4", "3/4+1/4=4/4", "1"),
        ("1/2 1/4", "1/2/1/4=2", "2"),
        ("1/2 1/4", "1/2+1/4=2/4+1/4=6/8", "3/4"),
        ("0.5 0.25 0.1", "0,5+0,25=0,75 0,75-0,1=0,65", "0.65"),
        ("-3 3 -4", "-3*-4=12 12+-3=9", "9"),
        ("-3/4 2", "2*-3/4=-1 1/2", "-3/2"),
        ("-3 5", "-(-3)+5=8", "8"),
    ],
)
def test_true(cards, text, result):
    assert enter(cards.split(), text) == ("right", [Fraction(result)])


@pytest.mark.parametrize(
    ("cards", "text", "outcome"),
    [
        ("1/2 1/2", "1/2+1/2=1/2", "miss"),
        ("3/5 1/4", "3/5-1/4=2/1", "miss"),
        ("3/4 12", "12÷3/4=1", "miss"),
        ("3 4 12", "3/4=3/4; 12/3/4=16", Reason.CARD_USED_TWICE),
        ("3 4 12 3/4", "12/3/4=16", "miss"),
        ("12 6 2", "12÷6/2=4", "miss"),
        ("3 4", "3+4=7,5", "miss"),
        ("3 4", "3+4=7 1/2", "miss"),
        ("3 4", "3+4=7 and 1/2", "miss"),
        ("3 4 10", "-(3+4)+10=11", "miss"),
        ("7 2", "7/2=3+1/4", "miss"),
        ("2 7", "2/7=0.27", "miss"),
        ("2 7", "2/7=0,286", Reason.ROUNDED),
        ("1 3", "1/3 ≈ 0.333...", Reason.ROUNDED),
        ("7 2", "7/2 is 3 remainder 1", Reason.REMAINDER),
        ("7 2", "7 entre 2 es 3 y sobra 1", Reason.REMAINDER),
        ("7 2", "٧÷٢=٣ والباقي ١", Reason.REMAINDER),
        ("7 2", "7÷2=3……1", Reason.REMAINDER),
        ("3 4", "-(3+4)=-7", Reason.NOTHING_TO_TAKE_FROM),
    ],
)
def test_not_true(cards, text, outcome):
    assert enter(cards.split(), text)[0] == outcome


def test_a_minus_before_a_bracket_is_kept_as_steps_between_cards():
    table = quad([4, 7, 8], 24)
    table.play("-(4-7)*8=24")
    assert table.play(Finish())[0].steps == (
        Step(7, Operation.SUBTRACT, 4, 3),
        Step(3, Operation.MULTIPLY, 8, 24),
    )


@pytest.mark.parametrize(
    "answer", ["3/2", "6/4", "1.5", "1,500", "1 1/2", "1+1/2", "١٫٥", "one and a half", "一点五"]
)
def test_equal_forms_of_a_tapped_answer_are_right(answer):
    assert verdict(quad([6, 4], 2).tap(6, "/", 4, answer)) == "right"


@pytest.mark.parametrize(("answer", "reason"), [("0.67", "rounded"), ("0 r 4", "remainder")])
def test_a_tapped_answer_that_is_not_exact_is_explained(answer, reason):
    table = quad([4, 6], 2)
    four, six = (piece.id for piece in table.view().workspace.pieces)
    assert table.refusal(TakeStep(four, Operation.DIVIDE, six, answer)).reason == reason


def test_a_miss_is_echoed_as_it_was_typed():
    table = quad([7, 2, 4], 14)
    table.tap(7, "/", 2, "3.4")
    assert table.view().workspace.feedback.given_text == "3.4"
    table.play("7/2=3,5; 3,5*4=26/4")
    feedback = table.view().workspace.feedback
    assert (feedback.question, feedback.given_text) == ("3,5 × 4", "26/4")
    assert feedback.typed == "3,5 × 4 = 26/4"


# Any calculation, in any style

DECKS = [
    range(1, 14),
    [n for n in range(-9, 10) if n],
    [Fraction(top, bottom) for bottom in (2, 3, 4, 8) for top in range(1, bottom + 2)],
    [Fraction(n, 20) for n in range(1, 40)],
]
# Plus, minus, times, divided by and equals; then the digits, and what parts steps.
STYLES = [
    ("+ - * ÷ =", "0123456789", ["; ", ",", ", ", " ", "\n", ". ", " -> ", " → "]),
    ("+ − x : =", "0123456789", [";", " ", " and ", " then ", "! "]),
    ("plus minus times divided_by is", "0123456789", [". ", " and ", ", then ", " so "]),
    ("más menos por entre es_igual_a", "0123456789", [" y ", " luego ", ", "]),
    ("زائد ناقص ضرب تقسيم يساوي", "٠١٢٣٤٥٦٧٨٩", [" ثم ", "، ", " و "]),
    ("加 减 乘以 除以 等于", "０１２３４５６７８９", ["，", "。", "然后", "；"]),
]


def write(number, rng):
    size, sign = abs(number), "-" * (number < 0)
    top, bottom = size.as_integer_ratio()
    forms = [str(size)]
    if bottom > 1:
        forms += [f"{2 * top}/{2 * bottom}"]
        forms += [f"{top // bottom} {top % bottom}/{bottom}"] * (size > 1)
        if 1000 % bottom == 0:
            forms += [str(float(size)), str(float(size)).replace(".", ",")]
    return sign + rng.choice(forms)


def random_calculation(rng):
    """Cards, their result, and the calculation written rightly and with a wrong last result."""
    cards = rng.choices(rng.choice(DECKS), k=rng.randint(2, 4))
    signs, digits, breaks = rng.choice(STYLES)
    gap = " " if "_" in signs else rng.choice(["", " "])
    *signs, equals = (f"{gap}{sign.replace('_', ' ')}{gap}" for sign in signs.split())
    pieces = [(Fraction(card), write(Fraction(card), rng)) for card in cards]
    text = ""
    while True:
        rng.shuffle(pieces)
        (left, before), (right, after) = pieces.pop(), pieces.pop()
        operation, sign = rng.choice(list(zip(Operation, signs, strict=True))[: 4 if right else 3])
        value = calculate(left, operation, right, Arithmetic.FRACTIONS)
        asked = f"{before}{sign}{after}"
        if not pieces:
            break
        if rng.random() < 0.3:
            pieces.append((value, f"({asked})"))
        else:
            text += f"{asked}{equals}{write(value, rng)}{rng.choice(breaks)}"
            pieces.append((value, write(value, rng)))
    wrong = value + rng.choice([-3, -1, 1, 2, 10])
    figures = str.maketrans("0123456789", digits)
    texts = (f"{text}{asked}{equals}{write(each, rng)}" for each in (value, wrong))
    return cards, value, *(each.translate(figures) for each in texts)


@pytest.mark.parametrize("seed", range(4))
def test_any_calculation_in_any_style_is_right_and_with_a_wrong_result_is_a_miss(seed):
    rng = Random(seed)
    for _ in range(200):
        cards, value, true, false = random_calculation(rng)
        outcome, left = enter(cards, true)
        assert outcome == "right", true
        assert value in left, true
        assert enter(cards, false)[0] == "miss", false
