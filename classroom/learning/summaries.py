"""Keeping each child's `Summary` and `Day` rows up with their evidence.

Nothing tells this module of a move, or of a game set aside. It finds out when it is next asked.
"""

from collections.abc import Collection, Iterable

import msgspec
from django.db import transaction

from classroom.people.models import Student

from . import rows
from .evidence import Evidence
from .knowledge import VERSION, Knowledge, Tally
from .models import Day, Summary
from .rows import Bookmark

_AT_ONCE = 40  # children


def knowledge_of(children: Collection[int]) -> dict[int, Knowledge]:
    ordered, found = sorted(children), {}
    for start in range(0, len(ordered), _AT_ONCE):
        found.update(_catch_up(ordered[start : start + _AT_ONCE]))
    return found


def _catch_up(children: list[int], *, afresh: bool = False) -> dict[int, Knowledge]:
    set_aside = rows.seats_set_aside(children)
    known = {child: Knowledge() for child in children}
    bookmarks = {child: Bookmark(set_aside[child]) for child in children}
    outdated = set()
    for summary in Summary.objects.filter(pk__in=children):
        child = summary.pk
        if afresh or summary.version != VERSION or summary.read_to["set_aside"] != set_aside[child]:
            outdated.add(child)
        else:
            known[child] = msgspec.convert(summary.knowledge, Knowledge)
            bookmarks[child] = msgspec.convert(summary.read_to, Bookmark)
    days, late = {}, []
    for child, news in rows.read_on(bookmarks).items():
        last_at = known[child].last_at
        if news and last_at and news[0].at < last_at:
            late.append(child)
        elif news or child in outdated:
            days[child] = _take_in(known[child], news)
    if days:
        _save(days, known, bookmarks)
    return known | _catch_up(late, afresh=True) if late else known


def _take_in(knowledge: Knowledge, news: Iterable[Evidence]) -> list[Tally]:
    """Returns the days that may have changed."""
    days = {}
    for evidence in news:
        knowledge.take_in(evidence)
        if today := knowledge.today:
            days[today.day] = today
    return list(days.values())


@transaction.atomic
def _save(
    days: dict[int, list[Tally]], known: dict[int, Knowledge], bookmarks: dict[int, Bookmark]
) -> None:
    """If a slower request saves older news over newer, the next reads on from its bookmark."""
    students = Student.objects.filter(pk__in=days).select_for_update(no_key=True).order_by("pk")
    children = list(students.values_list("pk", flat=True))
    Summary.objects.bulk_create(
        [
            Summary(
                student_id=pk,
                version=VERSION,
                knowledge=msgspec.to_builtins(known[pk]),
                read_to=msgspec.to_builtins(bookmarks[pk]),
            )
            for pk in children
        ],
        update_conflicts=True,
        unique_fields=["student"],
        update_fields=["version", "knowledge", "read_to"],
    )
    Day.objects.bulk_create(
        [_day(child, tally) for child in children for tally in days[child]],
        update_conflicts=True,
        unique_fields=["student", "date"],
        update_fields=[
            *("seconds_worked", "seconds_spent", "answers", "right"),
            *("skill", "step", "position", "facts_seen", "facts_fluent"),
        ],
    )
    for child in children:
        if done := [tally.day for tally in days[child] if tally.done]:
            undecided = Day.objects.filter(student=child, is_done=False, is_final=False)
            undecided.filter(date__in=done).update(is_done=True)


def _day(child: int, tally: Tally) -> Day:
    return Day(
        student_id=child,
        date=tally.day,
        grade=tally.grade,
        minutes=tally.goal // 60,
        seconds_worked=int(tally.worked),
        seconds_spent=int(tally.spent),
        answers=tally.answers,
        right=tally.right,
        skill=tally.skill,
        step=tally.step,
        position=tally.position,
        facts_seen=tally.facts_seen,
        facts_fluent=tally.facts_fluent,
    )
