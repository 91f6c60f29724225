"""Games with chosen answers, and ways to read what the reports make of them."""

import csv
import io
import re
from fractions import Fraction

from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from classroom.learning import storing
from games.engine.marks import Scoring
from games.tables import scores
from games.tables.models import Answer
from tests.cast import client_for
from tests.classroom.assignments.making import record_game
from tests.reading import words

_SYMBOLS = {"+": "+", "−": "-", "×": "*", "÷": "/"}


def assign_preset(school_class, key):
    assignment = Assignment.from_preset(school_class, PRESETS[key])
    assignment.save()
    return assignment


def record_totals(assignment, student, right, asked=10, best_play=None, **fields):
    """A finished game with these totals. `best_play` is from 0 to 100."""
    mark_total = None if best_play is None else best_play / 100
    score = scores.game_score(
        scores.accuracy(right, asked), best_play, Scoring.FIRST, in_skill=False
    )
    totals = {"answers_right": right, "answers_asked": asked, "mark_total": mark_total}
    return record_game(assignment, student, score, own_turns=1, move_count=1, **totals | fields)


def record_answers(assignment, student, *claims, **fields):
    """A finished game whose first tries were these, such as "9 − 4 = 13 added_instead"."""
    answers = [_answer(number, *claim.split()) for number, claim in enumerate(claims, 1)]
    right = sum(answer.correct for answer in answers)
    seat = record_totals(assignment, student, right, len(answers), **fields)
    for answer in answers:
        answer.seat = seat
    Answer.objects.bulk_create(answers)
    storing.rebuild(student)
    return seat


def _answer(number, left, symbol, right, _equals, given, slip=""):
    a, b = Fraction(left), Fraction(right)
    expected = {"+": a + b, "−": a - b, "×": a * b, "÷": a / (b or 1)}[symbol]
    return Answer(
        number=number,
        turn=1,
        question=f"{left} {symbol} {right}",
        operation=_SYMBOLS[symbol],
        left=left,
        right=right,
        expected=str(expected),
        given=given,
        correct=Fraction(given) == expected,
        attempt=1,
        slip=slip,
    )


def get(person, name, *owners, **query):
    return client_for(person).get(reverse(name, args=[owner.pk for owner in owners]), query)


def table_rows(response):
    """The words in each cell of each row, for all of a page's tables."""
    rows = re.findall(r"<tr\b.*?</tr>", response.text, re.DOTALL)
    return [[words(c) for c in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.DOTALL)] for row in rows]


def csv_rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
