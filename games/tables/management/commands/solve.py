"""An answer key: for one deal in words, or for many as JSON lines."""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.arithmetic import Arithmetic
from games.engine.registry import ONE_DEAL_GAMES
from games.engine.solver import Solution

from ..pipes import until_the_reader_leaves

_MOST_CARDS = {key: game.hand_sizes[-1] for key, game in ONE_DEAL_GAMES.items()}
_MOST_OF_A_VALUE = 6  # four suits and two jokers
_CARD_VALUES = {str(value): value for value in range(1, 15)} | {"A": 1, "J": 11, "Q": 12, "K": 13}
_TARGETS = {str(value): value for value in range(1, 29)}


class _Deal(msgspec.Struct):
    """A deal as it was given, before any of it is checked."""

    game: str
    cards: list[int | str]
    target: int | str
    arithmetic: str = Arithmetic.ADD_SUBTRACT


class Command(BaseCommand):
    help = "Finds the best play for a deal, as in: solve quad 3 6 2 7 --target 8"
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", nargs="?", help=" or ".join(_MOST_CARDS))
        parser.add_argument("cards", nargs="*", help="1 to 14, A, J, Q or K; a joker by its value")
        parser.add_argument("--target", help="1 to 28")
        parser.add_argument("--arithmetic", help="add-subtract (the default), whole or fractions")
        parser.add_argument(
            "--batch",
            action="store_true",
            help="read JSON lines with game, cards, target and arithmetic; answer each with a line",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        game, target, arithmetic = options["game"], options["target"], options["arithmetic"]
        if options["batch"]:
            if (game, target, arithmetic) != (None, None, None):
                raise CommandError("--batch reads its deals from standard input. Give it no other.")
            with until_the_reader_leaves():
                self._answer_lines(sys.stdin.buffer)
        elif game is None or target is None:
            raise CommandError("Give a game, cards and a target, as in: quad 3 6 2 7 --target 8")
        else:
            arithmetic = Arithmetic.ADD_SUBTRACT if arithmetic is None else arithmetic
            self._explain(_Deal(game, options["cards"], target, arithmetic))

    def _explain(self, deal: _Deal) -> None:
        solution = _solve(deal)
        if solution is None:
            self.stdout.write(f"No solution: these cards cannot make {deal.target}.")
            return
        self.stdout.write(f"{solution.expression} = {solution.value}")
        if ONE_DEAL_GAMES[deal.game].counts_cards:
            self.stdout.write(f"Cards used: {len(solution.cards)} of {len(deal.cards)}")
        else:
            self.stdout.write(f"Distance from {deal.target}: {_distance(solution, deal)}")
        for step in solution.steps:
            left, right = (
                str(number) if number.denominator == 1 else f"({number})"
                for number in (step.left, step.right)
            )
            self.stdout.write(f"  {left} {step.operation} {right} = {step.result}")

    def _answer_lines(self, lines: Iterable[bytes]) -> None:
        for number, line in enumerate(lines, 1):
            if not (text := line.removeprefix(codecs.BOM_UTF8).strip()):
                continue
            try:
                answer = _answer(msgspec.json.decode(text, type=_Deal))
            except (CommandError, msgspec.DecodeError) as error:
                raise CommandError(f"Line {number}: {error}") from None
            except (UnicodeDecodeError, RecursionError):
                raise CommandError(f"Line {number}: This is not a deal in UTF-8 JSON.") from None
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()  # another program may wait for this answer before it asks again


def _answer(deal: _Deal) -> dict[str, int | str | None]:
    solution = _solve(deal)
    if solution is None:
        return {"expression": None, "cards_used": 0}
    if ONE_DEAL_GAMES[deal.game].counts_cards:
        return {"expression": solution.expression, "cards_used": len(solution.cards)}
    return {"expression": solution.expression, "distance": _distance(solution, deal)}


def _distance(solution: Solution, deal: _Deal) -> str:
    return str(abs(solution.value - int(deal.target)))


def _solve(deal: _Deal) -> Solution | None:
    if deal.game not in _MOST_CARDS:
        raise CommandError(f"The game must be {' or '.join(_MOST_CARDS)}, not {deal.game!r}.")
    if deal.arithmetic not in list(Arithmetic):
        kinds = ", ".join(Arithmetic)
        raise CommandError(f"The arithmetic must be one of {kinds}, not {deal.arithmetic!r}.")
    if str(deal.target) not in _TARGETS:
        raise CommandError(f"The target must be a whole number from 1 to 28, not {deal.target!r}.")
    solve = ONE_DEAL_GAMES[deal.game].best
    return solve(_card_values(deal), int(deal.target), Arithmetic(deal.arithmetic))


def _card_values(deal: _Deal) -> list[int]:
    limit = _MOST_CARDS[deal.game]
    if not 1 <= len(deal.cards) <= limit:
        raise CommandError(f"Give from 1 to {limit} cards for {deal.game}, not {len(deal.cards)}.")
    values = []
    for card in deal.cards:
        if (name := str(card).upper()) not in _CARD_VALUES:
            raise CommandError(f"A card must be 1 to 14, A, J, Q or K, not {card!r}.")
        values.append(_CARD_VALUES[name])
    [(value, count)] = Counter(values).most_common(1)
    if count > _MOST_OF_A_VALUE:
        raise CommandError(
            f"A deck has at most {_MOST_OF_A_VALUE} cards worth {value}, with jokers, not {count}."
        )
    return values
