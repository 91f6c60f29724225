"""Reading children's evidence from the database, in the same few queries however much there is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from msgspec import Struct

from games.engine.arithmetic import Operation, Step, Value, exact
from games.engine.storage import from_data
from games.tables.models import Answer, Seat, Turn

from .evidence import Began, Evidence, Played, Replied, Ruled, Ruling, Try
from .models import PURPOSE, Change, Day, Question

_number = lru_cache(maxsize=4096)(exact)


class Bookmark(Struct):
    """The last row of each kind that has been read, and the seats that were left out."""

    set_aside: list[int] = []
    day: int = 0
    change: int = 0
    question: int = 0
    turn: int = 0
    answer: int = 0


def seats_set_aside(children: Iterable[int]) -> dict[int, list[int]]:
    seats = Seat.objects.filter(player__in=children, set_aside=True)
    found = defaultdict(list)
    for child, seat in sorted(seats.values_list("player", "pk")):
        found[child].append(seat)
    return found


def read_on(bookmarks: Mapping[int, Bookmark]) -> dict[int, list[Evidence]]:
    """By child, what is new since their bookmark, in order. The bookmarks are moved on."""
    found: dict[int, list[Evidence]] = defaultdict(list)

    def unread(
        rows: QuerySet[Any], child: str, kind: str, *fields: str, of: Iterable[int] = bookmarks
    ) -> list[Any]:
        marks = {pk: getattr(bookmarks[pk], kind) for pk in of}
        return sorted(_after(rows, child, marks).values_list("pk", child, *fields))

    # Latest kind first: whatever a row depends on was saved before it, and is read after it.
    turns = unread(Turn.objects.filter(seat__set_aside=False), "player", "turn", *_TURN)
    answers = Answer.objects.filter(seat__set_aside=False)
    tries = unread(answers, "seat__player", "answer", *_ANSWER, of={turn[1] for turn in turns})
    answered = Question.objects.exclude(answered_at=None)
    questions = unread(answered, "student", "question", *_QUESTION)
    changes = unread(Change.objects.all(), "student", "change", *_CHANGE)
    for pk, child, *terms in unread(Day.objects.all(), "student", "day", *_DAY):
        bookmarks[child].day = pk
        found[child].append(Began(*terms))
    for pk, child, at, day, kind, skill, step in changes:
        bookmarks[child].change = pk
        found[child].append(Ruled(at, day, Ruling(kind), skill, step))
    for pk, child, *reply in questions:
        bookmarks[child].question = pk
        found[child].append(_replied(*reply))
    for child, played in _played(turns, tries, bookmarks):
        found[child].append(played)
    return {child: sorted(found[child], key=lambda evidence: evidence.at) for child in bookmarks}


def _after(rows: QuerySet[Any], child: str, marks: Mapping[int, int]) -> QuerySet[Any]:
    """Each child's rows past their mark, from the indexes alone: nearly all have been read.

    Each child has a search of their own, in which the mark is a constant that an index can use.
    It is compiled once and repeated, since compiling thirty takes longer than running them.
    """
    if not marks:
        return rows.none()
    seats = Seat.objects.filter(player=1).values("pk")
    # Given a join, PostgreSQL would go through all that the school has done since the mark.
    theirs = Q(seat__among=seats) if child == "seat__player" else Q(**{child: 1})
    one = rows.model.objects.filter(theirs, pk__gt=1).order_by().values("pk")
    sql, _ones = one.query.sql_with_params()
    every = RawSQL(" UNION ALL ".join([sql] * len(marks)), list(chain(*marks.items())))
    return rows.filter(pk__among=every).order_by()


_DAY = ("began_at", "date", "grade", "minutes")
_CHANGE = ("made_at", "date", "kind", "skill", "step")
_QUESTION = ("answered_at", "asked_at", "skill", "fact", "expected", "given")
_ANSWER = (
    *("answered_at", "seat", "turn"),
    *("left", "operation", "right", "expected", "correct", "attempt"),
)
_TURN = (
    *("ended_at", "seat", "number", "seat__table__game", "seat__table__class_game__purpose"),
    *("skill", "step", "target", "steps", "cards", "played", "hint_stage"),
)


def _replied(
    at: datetime, asked_at: datetime, skill: str, fact: str, expected: Value, given: Value | None
) -> Replied:
    return Replied(at, skill, fact, given == expected, max((at - asked_at).total_seconds(), 0))


def _played(
    turns: list[Any], answers: list[Any], bookmarks: Mapping[int, Bookmark]
) -> Iterator[tuple[int, Played]]:
    """An answer is read with the first turn that ends after it."""
    waiting: dict[int, list[Any]] = defaultdict(list)
    for answer in reversed(answers):
        waiting[answer[1]].append(answer)
    for pk, child, at, seat, number, game, purpose, skill, step, target, *play in turns:
        steps, cards, used, hint_stage = play
        own: list[Try] = []
        others: list[Try] = []
        while waiting[child] and waiting[child][-1][2] <= at:
            bookmarks[child].answer, _child, _at, at_seat, in_turn, *given = waiting[child].pop()
            (own if (at_seat, in_turn) == (seat, number) else others).append(_try(*given))
        bookmarks[child].turn = pk
        yield (
            child,
            Played(
                at=at,
                game=game,
                number=number,
                in_practice=purpose == PURPOSE,
                skill=skill,
                step=step or 0,
                target=target,
                steps=from_data(steps, tuple[Step, ...]) if skill else (),
                cards=len(cards),
                cards_used=len(used),
                hint_stage=hint_stage,
                tries=tuple(own),
                other_tries=tuple(others),
            ),
        )


def _try(left: str, operation: str, right: str, expected: str, correct: bool, attempt: int) -> Try:
    if not operation:
        return Try(None, None, None, _number(expected), correct, attempt)
    step = _number(left), Operation(operation), _number(right)
    return Try(*step, _number(expected), correct, attempt)
