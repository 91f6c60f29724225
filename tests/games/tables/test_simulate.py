import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def simulate(capsys):
    def run(line):
        call_command("simulate", *line.split())
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("strategies", "mean", "under", "exact", "over"),
    [
        ("random random", 33.85, 0.696, 0.047, 0.257),
        ("middle middle", 23.71, 0.9996, 0.0003, 0.0001),
        ("low low", 27.00, 0.967, 0.011, 0.021),
        ("high low", 40.67, 0.329, 0.050, 0.621),
        ("extreme extreme", 40.97, 0.357, 0.039, 0.604),
        ("extreme middle", 35.34, 0.629, 0.059, 0.312),
    ],
)
def test_it_reproduces_the_reference_figures(simulate, strategies, mean, under, exact, over):
    figures = json.loads(simulate(f"{strategies} --games 20000 --seed 1 --json"))
    # The margins are about three standard errors.
    assert figures.pop("mean") == pytest.approx(mean, abs=0.2)
    assert figures == pytest.approx({"under": under, "exact": exact, "over": over}, abs=0.011)


def test_it_prints_a_summary_that_the_seed_repeats(simulate):
    summary = simulate("middle middle --games 10 --seed 5")
    assert "Under 38    100.00%" in summary
    assert simulate("middle middle --games 10 --seed 5") == summary


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("middle best", "'best' is not a strategy"),
        ("middle low --games 0", "at least 1"),
        ("middle low --games 1000000001", "at most 1,000,000,000"),
        ("middle low --games many", "invalid int"),
    ],
)
def test_bad_input_gets_one_message(simulate, line, message):
    with pytest.raises(CommandError, match=message):
        simulate(line)
