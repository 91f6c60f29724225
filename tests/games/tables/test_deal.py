"""The `deal` command."""

import json
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.cards import card
from games.engine.registry import GAMES
from games.engine.skills import BUILDING_SKILLS
from games.engine.typed import read_calculation, value_of


def deal(line):
    call_command("deal", *line.split(), stdout=(out := StringIO()))
    return out.getvalue().splitlines()


@pytest.mark.parametrize("key", BUILDING_SKILLS)
def test_it_prints_what_a_table_gets_with_a_solution(key):
    quad = GAMES["quad"]
    at_table = quad.start(2, quad.options_type(skill=key), "1").dealt.seats[0]
    lines = map(json.loads, deal(f"{key} --count 5 --seed 1 --json"))
    for line, dealt in zip(lines, at_table, strict=True):
        assert list(line) == ["cards", "target", "expression"]
        texts = [card(code).text.replace("−", "-") for code in (*dealt.cards, dealt.target)]
        assert [*line["cards"], line["target"]] == [int(t) if t.isdigit() else t for t in texts]
        [claim] = read_calculation(line["expression"]).claims
        assert value_of(claim.expression) == Fraction(line["target"])


def test_a_focus_is_in_every_deal():
    lines = deal("times-6-9 --count 20 --seed 1 --focus 7x8")
    assert len(lines) == 20
    assert all("7 * 8" in line or "8 * 7" in line for line in lines)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("algebra", "Choose from .*within-10"),
        ("division --count 0", "1 or more"),
        ("division --count 1000000001", "at most 1,000,000,000"),
        (f"division --count {2**63}", "at most 1,000,000,000"),
        ("division --step 4", "1, 2 or 3"),
        ("division --focus 2x2", "No deal of this game can"),
        ("within-10 --focus 7x8", "go with the times tables"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(CommandError, match=message):
        deal(line)
