import pytest

from games.engine.slips import Slip, name_slip
from games.engine.typed import read_calculation

EXAMPLES = {
    Slip.ADDED_INSTEAD: ["9-4=13", "12-5=17", "3-(-2)=1"],
    Slip.SUBTRACTED_INSTEAD: ["9+4=5", "4+9=5", "4+9=-5"],
    Slip.SUBTRACTED_BACKWARDS: ["4-9=5", "9-4=-5"],
    Slip.SMALLER_DIGIT_FROM_LARGER: ["32-7=35", "13-8=15", "41-13=32"],
    Slip.NEIGHBORING_FACT: ["7x8=49", "7x8=48", "7x8=63", "7x8=64", "56/8=6", "56/8=8", "10x4=50"],
    Slip.LEFT_TO_RIGHT: ["2+3x4=20", "10-6/2=2", "1+2x3x4=36", "2x(1+2x3)=18", "1+(2+3)x4=24"],
    Slip.OFF_BY_ONE: ["6+7=12", "13-6=8", "7x8=55", "6+7-3=11", "7x1=8"],
    Slip.OFF_BY_TEN: ["28+7=25", "32-7=15", "2+3x4=24"],
    None: ["6+7=13", "2x2=4", "5-0=5", "6+7=40", "8=9", "1/0=1", "7/2=3", "2+(3x4)x0=7"],
}


@pytest.mark.parametrize("slip", EXAMPLES)
def test_naming(slip):
    claims = {text: read_calculation(text).claims[0] for text in EXAMPLES[slip]}
    named = {text: name_slip(claim.expression, claim.result) for text, claim in claims.items()}
    assert named == dict.fromkeys(claims, slip)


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
