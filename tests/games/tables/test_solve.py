import io
import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.arithmetic import Arithmetic
from tests.games.engine.solver.checks import CASES, read_expression

BATCH_PROGRAM = [sys.executable, Path(__file__).parents[3] / "manage.py", "solve", "--batch"]
GOOD_LINE = b'{"game": "quad", "cards": [6, 2], "target": 8, "arithmetic": "whole"}\n'
GOOD_ANSWER = {"expression": "6 + 2", "cards_used": 2}


def solve(arguments):
    out = io.StringIO()
    call_command("solve", *arguments.split(), stdout=out)
    return out.getvalue().splitlines()


@pytest.fixture
def solve_batch(monkeypatch):
    def run(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return [json.loads(line) for line in solve("--batch")]

    return run


def test_quad_shows_the_expression_the_cards_used_and_the_steps():
    assert solve("quad 3 6 2 7 --target 8") == [
        "6 - 3 - 2 + 7 = 8",
        "Cards used: 4 of 4",
        "  6 - 3 = 3",
        "  3 - 2 = 1",
        "  1 + 7 = 8",
    ]


def test_quad_says_when_there_is_no_solution():
    assert solve("quad 2 4 6 8 --target 7") == ["No solution: these cards cannot make 7."]


def test_beat_the_dealer_shows_the_distance():
    assert solve("beat-the-dealer 5 2 --target 6")[:2] == ["5 + 2 = 7", "Distance from 6: 1"]


def test_a_fraction_in_a_step_is_bracketed():
    assert solve("quad 3 3 8 8 --target 24 --arithmetic fractions")[-1] == "  8 / (1/3) = 24"


def test_cards_can_be_letters():
    assert solve("quad A j Q k --target 11") == solve("quad 1 11 12 13 --target 11")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give a game, cards and a target"),
        ("quad 3 6", "Give a game, cards and a target"),
        ("38 3 6 --target 8", "must be quad or beat-the-dealer, not '38'"),
        ("quad --target 8", "from 1 to 54 cards for quad, not 0"),
        ("beat-the-dealer 1 2 3 4 5 6 --target 8", "from 1 to 5 cards"),
        ("quad 3 15 --target 8", "A card must be .* not '15'"),
        ("quad 3 -2 --target 8", "A card must be .* not '-2'"),
        ("quad 3 2.5 --target 8", "A card must be .* not '2.5'"),
        ("quad K K K K K K 13 --target 8", "at most 6 cards worth 13"),
        ("quad 3 6 --target 0", "from 1 to 28, not '0'"),
        ("quad 3 6 --target 29", "from 1 to 28, not '29'"),
        ("quad 3 6 --target eight", "from 1 to 28, not 'eight'"),
        ("quad 3 6 --target 8 --arithmetic powers", "add-subtract, whole, fractions, not 'powers'"),
        ("quad 3 6 --batch", "standard input"),
        ("--batch --arithmetic whole", "standard input"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        solve(arguments)


def test_batch_answers_the_known_cases(solve_batch):
    fields = ("game", "cards", "target", "arithmetic")
    lines = [json.dumps({field: case[field] for field in fields}) for case in CASES]

    for case, answer in zip(CASES, solve_batch("\n".join(lines).encode()), strict=True):
        expression = answer.pop("expression")
        assert answer == {key: value for key, value in case.items() if key not in fields}
        if case.get("cards_used") == 0:
            assert expression is None
        else:
            value, cards = read_expression(expression, Arithmetic(case["arithmetic"]))
            assert abs(value - case["target"]) == Fraction(case.get("distance", 0))
            assert len(cards) == case.get("cards_used", len(case["cards"]))


def test_batch_reads_a_file_saved_on_windows(solve_batch):
    data = b"\xef\xbb\xbf" + (GOOD_LINE + b"\n" + GOOD_LINE).replace(b"\n", b"\r\n")
    assert solve_batch(data) == [GOOD_ANSWER, GOOD_ANSWER]


def test_batch_takes_letters_and_other_fields_and_adds_and_subtracts_unless_told(solve_batch):
    line = b'{"id": 7, "game": "beat-the-dealer", "cards": ["Q", 2], "target": 24}'
    assert solve_batch(line) == [{"expression": "12 + 2", "distance": "10"}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"quad 3 6", "JSON is malformed"),
        (b'{"game": "quad"', "truncated"),
        (b"[3, 6]", "Expected `object`"),
        (b'{"game": "quad", "cards": [3]}', "missing required field `target`"),
        (b'{"game": "quad", "cards": [true], "target": 1}', "cards"),
        (b'{"game": "quad", "cards": [3], "target": 1.5}', "target"),
        (b'{"game": "quad", "cards": [0], "target": 1}', "A card must be"),
        (b'{"game": "quad", "cards": [3], "target": ' + b"9" * 5000 + b"}", "target"),
        (b'{"game": "\xff", "cards": [3], "target": 3}', "UTF-8"),
        (b'{"note": ' + b"[" * 100_000, "JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(solve_batch, line, message):
    with pytest.raises(CommandError, match=f"^Line 3: .*{message}"):
        solve_batch(GOOD_LINE + b"\n" + line)


def test_as_a_program_it_stores_nothing_and_fails_with_one_message(tmp_path):
    finished = subprocess.run(
        BATCH_PROGRAM,
        input=GOOD_LINE + b"{}\n",
        env=os.environ | {"CARDINAL_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
    )

    assert finished.returncode == 1
    assert json.loads(finished.stdout) == GOOD_ANSWER
    [message] = finished.stderr.splitlines()
    assert b"Line 2" in message
    assert list(tmp_path.iterdir()) == []


def test_as_a_program_it_answers_line_by_line_and_stops_quietly_when_the_reader_leaves():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(BATCH_PROGRAM, bufsize=0, **pipes) as program:
        program.stdin.write(GOOD_LINE)
        assert json.loads(program.stdout.readline()) == GOOD_ANSWER
        program.stdout.close()
        program.stdin.write(GOOD_LINE)
        program.stdin.close()
        assert program.stderr.read() == b""
