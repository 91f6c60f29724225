"""The kinds of child that daily practice is measured on."""

from dataclasses import dataclass, field
from typing import NamedTuple

from classroom.hosting.sample.practice import Simulation
from classroom.hosting.sample.pupil import Pupil, Reply, adds_across, smaller_from_larger
from classroom.learning.course import ORDER, rank
from classroom.learning.memory import QUICK_SECONDS
from games.engine.moves import AskHint, Deal, Pass, TakeStep, TypeCalculation
from games.engine.skills import FACTS, SKILLS, Fact, Problem
from games.engine.solver import most_cards
from games.tables.draft import Timing
from games.tables.models import Seat

DAYS_IN_A_YEAR = 150


@dataclass(frozen=True)
class Kind:
    grade: int
    own: str  # the first skill that they have not learned
    traits: dict = field(default_factory=dict)
    holes: tuple = ()
    first_day: str = ""  # "sibling" or "fails"
    fails_every: int = 0  # so many days, on purpose
    attends: float = 0.95
    summer_after: int = 0  # days
    picks_quad: float = 0.3  # of the times that it is offered
    finds: float = 0.8  # a play in Quad
    hints: bool = True  # or else passes, when they find none


KINDS = {
    "Typical, grade 1": Kind(1, "within-10"),
    "Typical, grade 2": Kind(2, "within-20"),
    "Typical, grade 3": Kind(3, "times-2-5-10"),
    "Typical, grade 4": Kind(4, "equal-fractions"),
    "Typical, grade 5": Kind(5, "decimals"),
    "Typical, grade 6": Kind(6, "fraction-products"),
    "Kindergarten": Kind(0, "count"),
    "Below the first skill": Kind(1, "count", {"learns": 0.1, "pace": 1.5, "slips": 0.15}),
    "Beyond the last skill": Kind(7, ORDER[-1], {"also": ORDER, "slips": 0.01}),
    "Three grades behind": Kind(5, "within-20"),
    "Two grades ahead": Kind(2, "like-fractions"),
    "Slow learner": Kind(3, "times-2-5-10", {"learns": 0.3}),
    "Careless": Kind(4, "equal-fractions", {"slips": 0.2}),
    "Tables, without regrouping": Kind(4, "equal-fractions", holes=("within-100",)),
    "A hole three grades down": Kind(6, "fraction-products", holes=("times-6-9",)),
    "Decimals, without fractions": Kind(
        5,
        "decimals",
        {"also": ("decimals",)},
        (
            "fraction-line",
            "equal-fractions",
            "compare-fractions",
            "like-fractions",
            "mixed-numbers",
        ),
    ),
    "Wrong rule in subtraction": Kind(
        3, "times-3-4", {"wrong_rules": {"within-100": smaller_from_larger}}
    ),
    "Wrong rule in fractions": Kind(
        5, "unlike-fractions", {"wrong_rules": {"unlike-fractions": adds_across}}
    ),
    "Cannot search, and passes": Kind(3, "division", picks_quad=1, finds=0.1, hints=False),
    "Always takes the hints": Kind(3, "division", picks_quad=1, finds=0),
    "Counts on fingers": Kind(2, "within-20", {"pace": 2.5}),
    "Types slowly": Kind(3, "times-2-5-10", {"typing": 3}),
    "Misses half the days": Kind(3, "times-2-5-10", attends=0.5),
    "Forgets over a summer": Kind(3, "times-2-5-10", summer_after=75),
    "Placed by a sibling": Kind(2, "within-20", first_day="sibling"),
    "Fails placement on purpose": Kind(4, "equal-fractions", first_day="fails"),
    "Fails one day in eight": Kind(3, "times-3-4", fails_every=8),
}


class Asked(NamedTuple):
    """A first try, as it truly was for the child."""

    skill: str
    chance: float
    is_quick: bool
    is_fact: bool
    is_new: bool  # a fact that they did not know, and were asked for the first time


@dataclass
class Steady(Pupil):
    """Right this often on their own skill, whatever they do, and nearly always on those before."""

    right: float = 0.9

    def chance(self, problem):
        return self.right if problem.skill == self.own else super().chance(problem)

    def usual_thought(self, problem):
        return (3 if SKILLS[problem.skill].facts else 7) * self.pace


class _Spoiler(Pupil):
    def reply(self, problem, *, helped=False):
        return Reply(problem.answer if helped else str(int(abs(problem.value)) + 7), 3, 1)


@dataclass
class Child(Simulation):
    opponent: str = Seat.Kind.GUEST
    kind: Kind = Kind(0, ORDER[0], picks_quad=0)
    asked: list = field(default_factory=list)
    days: int = 0

    @classmethod
    def of(cls, kind, rng):
        return cls(Pupil(kind.own, rng, holes=kind.holes, **kind.traits), 1, kind=kind)

    def comes(self, days, nights):
        """Before each school day. The class is taught its grade's skills, spread over the year."""
        kind, pupil, self.days = self.kind, self.pupil, days
        year = [key for key in ORDER if SKILLS[key].grade == kind.grade]
        pupil.taught.update(ORDER[: rank(year[days * len(year) // DAYS_IN_A_YEAR]) + 1])
        pupil.sleep(nights + 75 * (0 < days == kind.summer_after))
        pupil.go_to_class()
        return not days or pupil.rng.random() < kind.attends

    def day(self, day, focus):
        kind, own = self.kind, self.pupil
        if kind.first_day == "sibling" and not self.days:
            self.pupil = Pupil("signed-sums", own.rng)
        elif (kind.first_day and not self.days) or (
            kind.fails_every and self.days % kind.fails_every == 5
        ):
            self.pupil = _Spoiler(own.own, own.rng)
        yield from super().day(day, focus)
        self.pupil = own

    def choose(self, offered):
        wants_quad = "quad" in offered and self.pupil.rng.random() < self.kind.picks_quad
        return "quad" if wants_quad else super().choose(offered)

    def moves(self, table):
        if table.game == "quad":
            yield from self._quad(table)
            return
        hand, noted = table.position.hands[0], False
        for move, timing in super().moves(table):
            if not noted:
                noted = self._note(hand[move.card])
            yield move, timing

    def _note(self, problem):
        pupil, is_fact = self.pupil, bool(SKILLS[problem.skill].facts)
        chance = pupil.chance(problem)
        is_quick = not is_fact or pupil.usual_thought(problem) <= QUICK_SECONDS
        is_first = is_fact and str(problem.fact) not in self.record.facts
        is_new = is_first and not self.record.placement and chance < 0.7
        self.asked.append(Asked(problem.skill, chance, is_quick, is_fact, is_new))
        return True

    def _quad(self, table):
        view, rng = table.engine.view(table.position, 0), self.pupil.rng
        if view.workspace is None:
            yield Deal(), Timing()
            return
        values = [card.value for card in view.table]
        solution = most_cards(values, view.target, view.options.arithmetic)
        if rng.random() >= self.kind.finds:
            if not self.kind.hints:
                yield Pass(), Timing(spent=20_000)
                return
            while table.engine.view(table.position, 0).workspace.can_hint:
                yield AskHint(), Timing()
        if view.options.one_expression:
            yield TypeCalculation(solution.expression), Timing(spent=35_000)
            return
        for number, step in enumerate(solution.steps):
            pieces = table.engine.view(table.position, 0).workspace.pieces
            left = next(piece.id for piece in pieces if piece.value == step.left)
            right = next(one.id for one in pieces if one.value == step.right and one.id != left)
            write = view.notation.write
            text = f"{write(step.left)} {step.operation.symbol} {write(step.right)}"
            about = FACTS.get(Fact.asked(step.left, step.operation, step.right))
            problem = Problem(*(about or (view.options.skill, 1)), text, write(step.result))
            is_plain = about or not SKILLS[problem.skill].facts
            if (
                is_plain
                and step.result != view.target
                and rng.random() > self.pupil.chance(problem)
            ):
                yield (
                    TakeStep(left, step.operation, right, str(int(step.result) + 2)),
                    Timing(spent=15_000),
                )
            yield (
                TakeStep(left, step.operation, right, problem.answer),
                Timing(spent=6000 if number else 18_000),
            )
