"""All that the skills pages show, for a class or for one child."""

from collections.abc import Sequence

from classroom.people.models import Student

from .. import history
from .by_skill import by_skill
from .facts import facts_in
from .habits import avoided_operations
from .slips import Misses
from .trends import trend


class Profile:
    recent_games = history.RECENT_GAMES

    def __init__(self, students: Sequence[Student], *, all_games: bool) -> None:
        """The trend is always of all games, and habits always of recent ones."""
        every = history.games_of(students)
        self.recent = history.recent(every)
        self.all_games = all_games
        games = every if all_games else self.recent
        answers = history.all_answers_of(students) if all_games else history.answers_in(games)
        facts, misses = facts_in(answers), Misses(answers, games, students)
        self.totals = history.totals(games)
        self.by_skill = by_skill(games)
        self.grids = facts.grids()
        self.shaky_facts = misses.shaky_facts(facts, most=8)
        self.slips = misses.commonest_slips(most=5)
        self.avoided = avoided_operations(self.recent, students)
        self.trend = trend(every)
