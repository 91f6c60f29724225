import pytest

from games.engine.slips import Slip, name_slip
from games.engine.typed import read_calculation

EXAMPLES = {
    Slip.ADDED_INSTEAD: ["9-4=13", "12-5=17"],
    Slip.SUBTRACTED_INSTEAD: ["9+4=5", "0.6+0.2=0.4", "4+9=5", "4+9=-5"],
    Slip.SUBTRACTED_BACKWARDS: ["4-9=5", "9-4=-5"],
    Slip.SMALLER_DIGIT_FROM_LARGER: ["32-7=35", "13-8=15", "41-13=32"],
    Slip.NEIGHBORING_FACT: ["7x8=49", "7x8=48", "7x8=63", "7x8=64", "56/8=6", "56/8=8", "10x4=50"],
    Slip.LEFT_TO_RIGHT: ["2+3x4=20", "10-6/2=2", "1+2x3x4=36", "2x(1+2x3)=18", "1+(2+3)x4=24"],
    Slip.OFF_BY_ONE: ["6+7=12", "13-6=8", "7x8=55", "6+7-3=11", "7x1=8"],
    Slip.OFF_BY_TEN: ["28+7=25", "32-7=15", "2+3x4=24"],
    Slip.WORKED_ACROSS: ["1/2+1/3=2/5", "1/2+1/2=2/4", "3/8+1/8=4/16", "5/6-1/4=4/2"],
    Slip.NUMERATORS_NOT_RENAMED: ["1/2+1/3=2/6", "5/6-1/4=4/12"],
    Slip.KEPT_DENOMINATOR: ["2/7x(3/7)=6/7", "1/2x(1/3)=6/6", "6/7÷2/7=3/7"],
    Slip.SCALED_BOTH_PARTS: ["3x(2/7)=6/21"],
    Slip.INVERTED_WRONG_FRACTION: ["1/2÷3/4=6/4"],
    Slip.CROSS_MULTIPLIED: ["1/2x(3/4)=4/6"],
    Slip.MULTIPLIED_INSTEAD: ["1/2÷3/4=3/8", "6÷1/2=3"],
    Slip.ADDED_FOR_TIMES: ["2/7x(3/7)=5/7"],
    Slip.POINTS_NOT_LINED_UP: ["0.5+0.25=0.30", "3+0.4=0.7", "0.75-0.2=0.73"],
    Slip.NO_REGROUPING_AT_POINT: ["0.7+0.5=0.12", "1.8+2.6=3.4", "3.2-1.7=2.5"],
    Slip.POINT_MISPLACED: ["0.3x0.2=0.6", "1.2÷0.4=0.3"],
    Slip.WRONG_SIGN: ["-3x-4=-12", "-12÷4=3", "-7+2=5"],
    Slip.IGNORED_SIGN: ["-3+5=8", "-3+5=-8", "-3-5=2", "3-(-2)=1", "-3-(-2)=-5"],
    None: ["6+7=13", "2x2=4", "5-0=5", "6+7=40", "8=9", "1/0=1", "7/2=3", "2+(3x4)x0=7"],
}


@pytest.mark.parametrize("slip", EXAMPLES)
def test_naming(slip):
    claims = {text: read_calculation(text).claims[0] for text in EXAMPLES[slip]}
    named = {text: name_slip(claim.expression, claim.result) for text, claim in claims.items()}
    assert named == dict.fromkeys(claims, slip)


@pytest.mark.parametrize(
    ("text", "first_name"), [("2/3-1/3=4/3", Slip.OFF_BY_ONE), ("0.2+0.3=10.5", Slip.OFF_BY_TEN)]
)
def test_a_part_of_a_whole_is_not_nearly_right_except_in_an_old_move(text, first_name):
    claim = read_calculation(text).claims[0]
    assert name_slip(claim.expression, claim.result) is None
    assert name_slip(claim.expression, claim.result, version=1) is first_name


def test_stored_values_never_change():
    assert set(Slip) >= {
        "added_instead",
        "subtracted_instead",
        "subtracted_backwards",
        "smaller_digit_from_larger",
        "neighboring_fact",
        "left_to_right",
        "off_by_one",
        "off_by_ten",
    }
