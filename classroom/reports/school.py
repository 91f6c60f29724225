"""What a school leader sees: use and growth by class and grade, and nothing of one child."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import fmean
from typing import Any

from django.db.models import OuterRef, Q, Subquery

from classroom.learning.models import Change, Day
from classroom.people.models import Class
from games.engine.skills import SKILLS
from games.tables.models import GameSession, Seat

FEWEST_SHOWN = 5  # children
# The ways in which a teacher puts a child at another skill.
_MOVES = (Change.Kind.PIN, Change.Kind.CAP, Change.Kind.MOVE, Change.Kind.PLACE_AGAIN)


@dataclass(frozen=True)
class _Child:
    """Any of these is None where it is withheld."""

    is_active: bool | None
    days_done: int | None
    minutes: float | None
    # None until there are two days to compare.
    skills_gained: float | None
    facts_gained: int | None
    # None until they are placed.
    is_at_grade: bool | None


@dataclass(frozen=True)
class Figures:
    """For some children. A mean is None where there is nobody to take it over."""

    children: int
    counted: int
    active: int | None
    days_done: float | None
    minutes: float | None
    measured: int
    skills_gained: float | None
    facts_gained: float | None
    placed: int
    at_grade: int | None

    @classmethod
    def of(cls, children: list[_Child]) -> "Figures":
        active = [child.is_active for child in children if child.is_active is not None]
        placed = [child.is_at_grade for child in children if child.is_at_grade is not None]
        return cls(
            children=len(children),
            counted=len(active),
            active=sum(active) if active else None,
            days_done=_mean(child.days_done for child in children),
            minutes=_mean(child.minutes for child in children),
            measured=sum(child.skills_gained is not None for child in children),
            skills_gained=_mean(child.skills_gained for child in children),
            facts_gained=_mean(child.facts_gained for child in children),
            placed=len(placed),
            at_grade=sum(placed) if placed else None,
        )


@dataclass(frozen=True)
class Grade:
    number: int | None  # None for the classes that have not been given one
    figures: Figures
    classes: list[tuple[Class, Figures]]

    @property
    def name(self) -> str:
        return "No grade set" if self.number is None else Class.GRADES[self.number]


def school_figures(days: int) -> tuple[Figures, list[Grade]]:
    """For the whole school and each grade, over this many days up to today."""
    by_grade: dict[int | None, dict[Class, list[_Child]]] = defaultdict(dict)
    classes = Class.objects.current().filter(is_remnant=False)
    for school_class in classes.prefetch_related("teachers__user"):
        grade = school_class.grade
        first = school_class.today - timedelta(days=days - 1)
        children = list(_children_of(school_class, grade, first))
        by_grade[grade][school_class] = _without_small_groups(children)
    grades, everyone = [], []
    for number in sorted(by_grade, key=lambda grade: (grade is None, grade)):
        children = [child for own in by_grade[number].values() for child in own]
        rows = [(school_class, Figures.of(own)) for school_class, own in by_grade[number].items()]
        grades.append(Grade(number, Figures.of(children), rows))
        everyone += children
    return Figures.of(everyone), grades


def _without_small_groups(children: list[_Child]) -> list[_Child]:
    """Withhold figures of too few children, also from totals, which would give them away."""
    too_few = {
        field.name: None
        for field in fields(_Child)
        if sum(getattr(child, field.name) is not None for child in children) < FEWEST_SHOWN
    }
    return [replace(child, **too_few) for child in children]


def _children_of(school_class: Class, grade: int | None, first: date) -> Iterator[_Child]:
    students = school_class.students.order_by()
    history, moves = _days_from(first, school_class), defaultdict(list)
    changes = Change.objects.filter(student__in=students, kind__in=_MOVES)
    for child, moved_on in changes.values_list("student", "date"):
        moves[child].append(moved_on)
    finished = Seat.objects.filter(
        player__student__in=students,
        table__status=GameSession.Status.FINISHED,
        table__finished_at__gte=datetime.combine(first, time(), school_class.zone),
    )
    played = set(finished.values_list("player", flat=True))

    for child in students.values_list("pk", flat=True):
        days = [day for day in history[child] if day.date >= first]
        placed = [day for day in history[child] if day.skill]
        # A jump that a teacher made is no growth.
        gains = [
            after.position - before.position
            for before, after in pairwise(placed)
            if not any(before.date <= moved_on <= after.date for moved_on in moves[child])
        ]
        is_measured = len(placed) > 1
        yield _Child(
            is_active=bool(days) or child in played,
            days_done=sum(day.is_done for day in days),
            minutes=sum(day.seconds_worked for day in days) / 60,
            skills_gained=sum(gains) if is_measured else None,
            facts_gained=placed[-1].facts_fluent - placed[0].facts_fluent if is_measured else None,
            is_at_grade=None
            if not placed or grade is None
            else SKILLS[placed[-1].skill].grade >= grade,
        )


def _days_from(first: date, school_class: Class) -> dict[int, list[Any]]:
    """Each child's days of practice, beginning with the last one before, as a starting point."""
    students = school_class.students.order_by()
    earlier = Day.objects.filter(student=OuterRef("pk"), date__lt=first).exclude(skill="")
    starts = students.values(start=Subquery(earlier.order_by("-date").values("pk")[:1]))
    days = Day.objects.filter(Q(date__gte=first) | Q(pk__in=starts), student__in=students)
    columns = ("student", "date", "is_done", "seconds_worked", "skill", "position", "facts_fluent")
    by_child = defaultdict(list)
    for day in days.values_list(*columns, named=True):
        by_child[day.student].append(day)
    return by_child


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 1) if known else None
