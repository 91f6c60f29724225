import json
import secrets
from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.thirty_eight.state import LINE
from games.engine.thirty_eight.strategies import STRATEGIES, game_totals

from ..progress import take

_MOST_GAMES = 1_000_000_000


class Command(BaseCommand):
    help = "Plays many games of 38 between two strategies, and prints how the totals fall."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        names = ", ".join(STRATEGIES)
        parser.add_argument("first", help=f"One player's strategy: {names}.")
        parser.add_argument("second", help="The other player's strategy.")
        parser.add_argument(
            "--games",
            type=int,
            default=10_000,
            help=f"Up to {_MOST_GAMES:,}. Default: %(default)s.",
        )
        parser.add_argument("--seed", help="The same seed gives the same games.")
        parser.add_argument("--json", action="store_true", help="Print one JSON object.")

    def handle(
        self, *args: Any, first: str, second: str, games: int, seed: str | None, **options: Any
    ) -> None:
        for name in (first, second):
            if name not in STRATEGIES:
                raise CommandError(f"{name!r} is not a strategy. Use {', '.join(STRATEGIES)}.")
        if games < 1:
            raise CommandError("--games must be at least 1.")
        if games > _MOST_GAMES:
            raise CommandError(f"--games must be at most {_MOST_GAMES:,}.")
        seed = secrets.token_hex() if seed is None else seed
        played = game_totals(STRATEGIES[first], STRATEGIES[second], seed)
        totals = Counter(take(played, games, "games"))
        figures = {
            "mean": sum(total * count for total, count in totals.items()) / games,
            "under": sum(count for total, count in totals.items() if total < LINE) / games,
            "exact": totals[LINE] / games,
            "over": sum(count for total, count in totals.items() if total > LINE) / games,
        }
        if options["json"]:
            self.stdout.write(json.dumps(figures))
            return
        self.stdout.write(
            f"Games       {games:,}\n"
            f"Mean total  {figures['mean']:.2f}\n"
            f"Under {LINE}    {figures['under']:.2%}\n"
            f"Exactly {LINE}  {figures['exact']:.2%}\n"
            f"Over {LINE}     {figures['over']:.2%}"
        )
