"""The games that a class has finished in its Lab. Nothing here names a child."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.common.spreadsheets import Rows
from games.engine.thirty_eight.state import LINE, ROUNDS
from games.tables.models import Seat

from .dot_plot import Distribution
from .models import Kind, Lab, Split


@dataclass(frozen=True)
class Game:
    total: int
    kind: Kind
    # The computer had a seat, or stood in for some rounds.
    with_computer: bool


def finished_games(lab: Lab) -> list[Game]:
    """In the order of finishing, and each once, however many children played it."""
    seats = (
        Seat.objects.filter(table__in=lab.finished_tables)
        .order_by("table__finished_at", "table_id")
        .values("table_id", "points", "side", "kind", "player_id", "own_turns")
    )
    games = []
    for _table, (one, two) in groupby(seats, itemgetter("table_id")):
        kind = Kind(one["side"]) if one["side"] == two["side"] else Kind.RIVALS
        with_computer = any(
            seat["kind"] == Seat.Kind.COMPUTER or (seat["player_id"] and seat["own_turns"] < ROUNDS)
            for seat in (one, two)
        )
        games.append(Game(one["points"] or 0, kind, with_computer))
    return games


def chosen_distributions(lab: Lab) -> list[Distribution]:
    """The games that the teacher has chosen to show, split as they have chosen."""
    games = [
        game
        for game in finished_games(lab)
        if lab.only in ("", game.kind) and not (lab.without_computer and game.with_computer)
    ]
    return [distribution(name, part) for name, part in _split(games, lab).items()]


def distribution(name: str, games: Sequence[Game]) -> Distribution:
    count = sum(game.with_computer for game in games)
    note = ngettext("%(count)d with the computer", "%(count)d with the computer", count)
    totals = Counter(game.total for game in games)
    return Distribution(name, totals, note % {"count": count} if count else "")


def csv_rows(lab: Lab) -> Rows:
    yield [_("Game"), _("Mode"), _("Team’s side"), _("Played with"), _("Total"), _("Result")]
    sides = {Kind.UNDER: _("Under"), Kind.OVER: _("Over")}
    for number, game in enumerate(finished_games(lab), 1):
        side = _("Under") if game.total < LINE else _("Over")
        yield [
            number,
            _("Rivals") if game.kind == Kind.RIVALS else _("Team"),
            sides.get(game.kind, ""),
            _("Computer") if game.with_computer else _("Classmate"),
            game.total,
            _("Exactly 38") if game.total == LINE else side,
        ]


def _split(games: list[Game], lab: Lab) -> dict[str, list[Game]]:
    match lab.split:
        case Split.MODE:
            return {
                _("Rivals"): [game for game in games if game.kind == Kind.RIVALS],
                _("Teams"): [game for game in games if game.kind != Kind.RIVALS],
            }
        case Split.SIDE:
            return {str(kind.label): [game for game in games if game.kind == kind] for kind in Kind}
        case Split.TIME:
            half = (len(games) + 1) // 2
            return {_("Early games"): games[:half], _("Later games"): games[half:]}
        case Split.PLAYERS:
            return {
                _("With a classmate"): [game for game in games if not game.with_computer],
                _("With the computer"): [game for game in games if game.with_computer],
            }
    return {str(Kind(lab.only).label) if lab.only else _("All our games"): games}
