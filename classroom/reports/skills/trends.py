"""Accuracy and best play over time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import charts
from classroom.common.figures import rounded, short_day

from ..history import Played, Totals, totals

_DAILY_UP_TO = timedelta(days=21)
_MOST_PERIODS = 52


@dataclass(frozen=True)
class Trend:
    weekly: bool
    # By the first day of each period, oldest first. None where nothing was played.
    periods: dict[date, Totals | None]

    @cached_property
    def chart(self) -> charts.LineChart:
        found = self.periods.values()
        return charts.percent_chart(
            list(self.periods),
            {
                _("Accuracy"): [period.accuracy if period else None for period in found],
                _("Best play"): [period.best_play if period else None for period in found],
            },
            label=short_day,
        )

    @property
    def summary(self) -> str:
        """The chart in a sentence, for where there is no room for its table."""
        known = [period.accuracy for period in self.periods.values() if period and period.asked]
        if not known:
            return _("A chart of best play over time.")
        ends = {"first": rounded(known[0]), "last": rounded(known[-1])}
        return _("Accuracy was %(first)d%% at first, and %(last)d%% most recently.") % ends


def trend(games: Sequence[Played]) -> Trend | None:
    """By day at first and later by week, in the current time zone."""
    zone = timezone.get_current_timezone()
    days = [(game.played_at.astimezone(zone).date(), game) for game in games if game.shows_skill]
    if not days:
        return None
    weekly = days[0][0] - days[-1][0] > _DAILY_UP_TO
    grouped = defaultdict(list)
    for day, game in days:
        grouped[day - timedelta(days=day.weekday()) if weekly else day].append(game)
    step, last = timedelta(days=7 if weekly else 1), max(grouped)
    count = min((last - min(grouped)) // step + 1, _MOST_PERIODS)
    starts = [last - step * back for back in reversed(range(count))]
    return Trend(weekly, {day: totals(grouped[day]) if day in grouped else None for day in starts})
