"""Simulated children, each through weeks of practice in memory."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from classroom.hosting.sample.practice import Card, Simulation
from classroom.hosting.sample.pupil import TAP, Pupil
from classroom.learning.choosing import Focus
from classroom.learning.course import FACTS, FACTS_BY_NAME, GRADES, ORDER, rank, skills_before
from classroom.learning.evidence import Began
from classroom.learning.knowledge import Knowledge
from classroom.learning.memory import FactState
from games.engine.moves import Pass
from games.engine.skills import Fact

MINUTES = 10
DAYS_TO_FIND, DAYS_TO_MEET = 5, 5
_MONDAY = date(2026, 1, 5)


@dataclass
class Result:
    grade: int
    own: int
    placed: int | None = None
    weeks: list[float] = field(default_factory=list)  # first-try accuracy
    found: int = 0  # of the planted facts
    # Meetings a day with a planted fact once it was found, and with a known fact.
    met_weak: float | None = None
    met_known: float = 0
    gained: float = 0  # skills
    moved_up: bool = False
    days_done: int = 0
    minutes: float = 0  # a day, by the clock


class Guesser(Pupil):
    """Is handed the right cards and signs, which flatters them, and guesses each answer."""

    def reply(self, ask):
        return self.rng.randint(1, 12), self.rng.uniform(1, 4)

    def _gets_it(self, skill, fact, ease=0):
        return self.rng.random() < 0.1

    def strength(self, skill, fact=None):
        return 9


class Passer(Pupil):
    """Answers the two-card questions as well as they can, and passes every turn of Quad."""

    def move(self, engine, view):
        move, seconds = super().move(engine, view)
        if engine.key == "quad" and view.workspace:
            self._turn = iter(())
            return Pass(), TAP + 2
        return move, seconds


def child(number, kind=Pupil):
    """Grades take turns. A child is about two skills either side of their grade's middle."""
    rng, grade = Random(number), GRADES[number % len(GRADES)]
    middle = (skills_before(grade) + skills_before(grade + 1) - 1) / 2
    own = min(max(round(rng.gauss(middle - 0.5, 2)), 0), len(ORDER) - 1)
    return grade, kind(own, rng)


def school_day(number):
    return _MONDAY + timedelta(days=number // 5 * 7 + number % 5)


def follow(number, days, kind=Pupil):
    grade, pupil = child(number, kind)
    result, knowledge = Result(grade, pupil.own), Knowledge()
    simulation = Simulation(pupil, knowledge)
    planted, found_on, met, tallies = set(pupil.weak), {}, [], []
    known = [
        fact
        for fact, skill in FACTS.items()
        if rank(skill) < max(pupil.own, 1) and fact not in planted
    ]
    for day in range(days):
        began = Began(
            datetime.combine(school_day(day), time(9), UTC), school_day(day), grade, MINUTES
        )
        met.append(Counter())
        for done in simulation.day(began, Focus()):
            met[day].update(_facts_met(done))
            if result.placed is None and knowledge.place.skill and day == 0:
                result.placed = rank(knowledge.place.skill)
            for fact in planted - set(found_on):
                if knowledge.state_of(str(fact)) is FactState.WEAK:
                    found_on[fact] = day
            if knowledge.place.skill:
                result.moved_up |= knowledge.place.position > knowledge.placed_at
        tallies.append(knowledge.today)
        result.minutes += (knowledge.last_at - began.at).total_seconds() / 60 / days

    for week in (tallies[start : start + 5] for start in range(0, days, 5)):
        answers = sum(day.answers for day in week)
        result.weeks.append(sum(day.right for day in week) / answers if answers else 0)
    in_time = {fact: day for fact, day in found_on.items() if day < DAYS_TO_FIND}
    result.found = len(in_time)
    spans = [(fact, met[day + 1 : day + 1 + DAYS_TO_MEET]) for fact, day in in_time.items()]
    if total := sum(len(span) for _fact, span in spans):
        result.met_weak = sum(day[fact] for fact, span in spans for day in span) / total
        meetings = sum(day[fact] for _fact, span in spans for day in span for fact in known)
        result.met_known = meetings / total / len(known)
    result.gained = knowledge.place.position - knowledge.placed_at
    result.days_done = sum(day.done for day in tallies)
    return result


def _facts_met(done):
    """In a question or at the first try of any step of a game, the last included."""
    if isinstance(done, Card):
        return [FACTS_BY_NAME[done.ask.fact]] if done.ask.fact else []
    tries = (each for turn in done.turns for each in turn.tries)
    steps = (each for each in tries if each.operation and each.attempt == 1)
    return [Fact.of(each.left, each.operation, each.right) for each in steps]
