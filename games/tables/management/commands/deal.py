"""A skill's deals, as a table of Quad gets them."""

import json
import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.arithmetic import Value
from games.engine.skills import BUILDING_SKILLS, DEFAULT_STEP, Practice, Puzzle, puzzles
from games.engine.solver.solution import steps_as_expression

from ..pipes import until_the_reader_leaves
from ..progress import take

_MOST_DEALS = 1_000_000_000


class Command(BaseCommand):
    help = "Prints deals for a skill, as in: deal times-6-9 --count 20 --seed 1"
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("skill", help=", ".join(BUILDING_SKILLS))
        parser.add_argument(
            "--count", type=int, default=10, help=f"10 unless given, and at most {_MOST_DEALS:,}"
        )
        parser.add_argument("--seed", help="any text; the same seed gives the same deals")
        parser.add_argument(
            "--step", type=int, default=DEFAULT_STEP, help="1 (easy), 2 (the default) or 3 (hard)"
        )
        parser.add_argument(
            "--focus", action="append", default=[], help="facts such as 7x8, or tables such as x6"
        )
        parser.add_argument(
            "--json", action="store_true", help="a line each, with cards, target and expression"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["count"] < 1:
            raise CommandError(f"--count must be 1 or more, not {options['count']}.")
        if options["count"] > _MOST_DEALS:
            raise CommandError(f"--count must be at most {_MOST_DEALS:,}.")
        try:
            practice = Practice(options["skill"], options["step"], ", ".join(options["focus"]))
            practice.check_for_building()
        except ValueError as error:
            raise CommandError(str(error)) from None
        seed = secrets.token_hex(16) if options["seed"] is None else str(options["seed"])
        write = _as_json if options["json"] else _in_words
        # A bar would garble deals that are printed on the same screen.
        deals = take(puzzles(practice, seed), options["count"], "deals", quiet=self.stdout.isatty())
        with until_the_reader_leaves():
            for puzzle in deals:
                self.stdout.write(write(puzzle))


def _as_json(puzzle: Puzzle) -> str:
    def data(value: Value) -> int | str:
        return value if isinstance(value, int) and value >= 0 else puzzle.notation.ascii(value)

    deal = {"cards": list(map(data, puzzle.cards)), "target": data(puzzle.target)}
    return json.dumps({**deal, "expression": _expression(puzzle)})


def _in_words(puzzle: Puzzle) -> str:
    cards = "  ".join(map(puzzle.notation.ascii, puzzle.cards))
    return f"{cards:<26}{_expression(puzzle)} = {puzzle.notation.ascii(puzzle.target)}"


def _expression(puzzle: Puzzle) -> str:
    return steps_as_expression(puzzle.solution.cards, puzzle.solution.steps, puzzle.notation)
