"""Simulated games, and what they are compared with."""

import secrets
from collections import Counter
from collections.abc import Sequence
from threading import Lock

from django.utils.translation import gettext as _

from games.engine.thirty_eight.strategies import STRATEGIES, Strategy, simulate

from . import class_games, strategies
from .dot_plot import Distribution
from .models import Lab, Run

SIZES = (10, 100, 10_000)
_KEPT = 2
# Simulating holds the GIL, so threads gain nothing by doing it together. Worse, a thread that was
# saving would keep the database's write lock, which every move needs, while it waited for the GIL.
_ONE_AT_A_TIME = Lock()


def carry_out(run: Run, games: int) -> None:
    """Play an unsaved run's games, and save it in place of its owner's oldest."""
    first, second = (
        Strategy.from_ranking(run.ranking) if key == strategies.OWN else STRATEGIES[key]
        for key in (run.first, run.second)
    )
    theirs = Run.objects.filter(lab=run.lab, student=run.student)
    with _ONE_AT_A_TIME:
        run.totals = sorted(simulate(first, second, games, secrets.token_hex()).items())
        run.save()
        theirs.filter(pk__in=list(theirs.values_list("pk", flat=True)[_KEPT:])).delete()


def comparison(lab: Lab, runs: Sequence[Run], *, against_class: bool) -> list[Distribution]:
    """The newest run, and under it the one before or else the class's own games."""
    if not against_class:
        return [_distribution(run) for run in runs[:_KEPT]]
    played = class_games.distribution(_("All our games"), class_games.finished_games(lab))
    return [_distribution(runs[0]), played]


def _distribution(run: Run) -> Distribution:
    named = {**strategies.NAMED, strategies.OWN: strategies.own(run.ranking)}
    names = {"first": named[run.first].name, "second": named[run.second].name}
    cards = ", ".join(map(str, run.ranking))
    note = _("Mine: %(cards)s") % {"cards": cards} if cards else ""
    return Distribution(_("%(first)s and %(second)s") % names, Counter(dict(run.totals)), note)
