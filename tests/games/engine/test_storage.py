from fractions import Fraction

import msgspec
import pytest

from games.engine.arithmetic import Operation, Step
from games.engine.registry import GAMES
from games.engine.storage import StateFormat, UnreadableState, from_data, to_data


class Score(msgspec.Struct, frozen=True):
    points: Fraction


def test_fractions_are_stored_as_strings():
    steps = (Step(Fraction(-7), Operation.DIVIDE, Fraction(2), Fraction(-7, 2)),)
    data = to_data(steps)
    assert data == [{"left": "-7", "operation": "/", "right": "2", "result": "-7/2"}]
    assert from_data(data, tuple[Step, ...]) == steps


def test_older_versions_go_through_each_later_upgrade():
    saves = StateFormat(
        Score, [lambda data: {"score": data["tens"] * 10}, lambda d: {"points": str(d["score"])}]
    )
    assert saves.dump(Score(Fraction(30))) == {"version": 3, "points": "30"}
    for old in ({"version": 1, "tens": 3}, {"version": 2, "score": 30}):
        assert saves.load(old) == Score(Fraction(30))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"version": 2, "points": "1"}, "newer release"),
        ({"points": "1"}, "no format version"),
        ({"version": 1}, "damaged"),
        *(({"version": 1, "points": bad}, "damaged") for bad in ("1/0", "many", 1.5, [])),
    ],
)
def test_a_save_that_cannot_be_read_says_why(data, message):
    with pytest.raises(UnreadableState, match=message):
        StateFormat(Score).load(data)


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("quad", {"joker_value": 0}),
        ("quad", {"joker_value": 15}),
        ("beat-the-dealer", {"rounds": 0}),
        ("beat-the-dealer", {"rounds": 21}),
    ],
)
def test_options_are_read_within_their_bounds(key, options):
    with pytest.raises(msgspec.ValidationError):
        from_data(options, GAMES[key].options_type)
