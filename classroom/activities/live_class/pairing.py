"""Who sits with whom. Children are ids here, and the same seed gives the same plan."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import combinations, islice, product
from math import ceil
from random import Random
from statistics import median

# The children at each table. The computer takes the seats that are left.
Plan = list[list[int]]
_Cost = Callable[[int, int], float]


class Method(StrEnum):
    RANDOM = auto()
    SIMILAR = auto()
    MIXED = auto()


@dataclass(frozen=True)
class History:
    # Each child's mean in recent games. One who has none is taken to be in the middle.
    scores: Mapping[int, float] = field(default_factory=dict)
    # For each child, the classmates at each of their last few tables, the latest first.
    partners: Mapping[int, Sequence[Collection[int]]] = field(default_factory=dict)
    # For each child, when they last had the computer at their table. Higher is later.
    had_computer: Mapping[int, int] = field(default_factory=dict)


def plan_tables(
    children: Iterable[int], seats: int, method: Method, history: History, seed: str
) -> Plan:
    """Fill as few tables as will do, with the spare seats spread among them.

    The spare seats go beside the children who have gone longest without the computer.
    """
    rng = Random(seed)
    queue = sorted(children)
    rng.shuffle(queue)
    ranks = _ranks(queue, history.scores)
    cost = _pair_cost(seats, method, ranks, history)

    count = ceil(len(queue) / seats)
    sizes = [len(queue[number::count]) for number in range(count)]
    short = [size for size in sizes if size < seats]
    full = [size for size in sizes if size == seats]
    by_turn = sorted(queue, key=lambda child: history.had_computer.get(child, 0))
    with_computer = set(by_turn[: sum(short)])
    if method == Method.SIMILAR:
        queue.sort(key=ranks.__getitem__)

    plan = [
        *_arrange([child for child in queue if child in with_computer], short, cost),
        *_arrange([child for child in queue if child not in with_computer], full, cost),
    ]
    # Neither the order of the tables nor that of the seats may give a child's scores away.
    for table in plan:
        rng.shuffle(table)
    rng.shuffle(plan)
    return sorted(plan, key=len, reverse=True)


def amend(
    plan: Plan, children: Collection[int], seats: int, method: Method, history: History, seed: str
) -> Plan:
    """The plan for exactly these children. Full tables that have lost nobody stay as they are."""
    if {child for table in plan for child in table} == set(children):
        return [table for table in plan if table]
    kept = [table for table in plan if len(table) == seats and set(table) <= set(children)]
    return kept + plan_tables(set(children).difference(*kept), seats, method, history, seed)


def _ranks(children: Sequence[int], scores: Mapping[int, float]) -> dict[int, int]:
    middle = median([scores[child] for child in children if child in scores] or [0])
    ordered = sorted(children, key=lambda child: scores.get(child, middle))
    return {child: rank for rank, child in enumerate(ordered)}


def _pair_cost(seats: int, method: Method, ranks: Mapping[int, int], history: History) -> _Cost:
    """How bad it is for two children to share a table. Last game's partner costs 1."""
    repeats: dict[tuple[int, int], float] = {}
    for child, tables in history.partners.items():
        for age, partners in enumerate(tables, start=1):
            for partner in partners:
                for pair in (child, partner), (partner, child):
                    repeats[pair] = max(repeats.get(pair, 0), 1 / age)

    def cost(one: int, other: int) -> float:
        mismatch = 0.0
        if method == Method.SIMILAR:
            # Being half the class apart is as bad as having just played together.
            mismatch = (2 * (ranks[one] - ranks[other]) / len(ranks)) ** 2
        elif method == Method.MIXED:
            # A table should have one child from each half of the class, or each third, and so on.
            same_band = ranks[one] * seats // len(ranks) == ranks[other] * seats // len(ranks)
            mismatch = 0.75 * same_band
        return mismatch + repeats.get((one, other), 0)

    return cost


def _arrange(children: Sequence[int], sizes: Sequence[int], cost: _Cost) -> Plan:
    """Deal the children out in order, then swap any two for as long as that helps."""
    queue = iter(children)
    plan = [list(islice(queue, size)) for size in sizes]

    def saving(table: list[int], leaving: int, coming: int) -> float:
        return sum(cost(leaving, mate) - cost(coming, mate) for mate in table if mate != leaving)

    improving = True
    while improving:
        improving = False
        for here, there in combinations(plan, 2):
            for i, j in product(range(len(here)), range(len(there))):
                if saving(here, here[i], there[j]) + saving(there, there[j], here[i]) > 1e-9:
                    here[i], there[j] = there[j], here[i]
                    improving = True
    return plan
