"""Enough of what is believed to choose the next question by, for a fraction of the work."""

import msgspec

from games.tables.prepared import Lookup

from .evidence import Replied
from .knowledge import VERSION, Knowledge
from .models import Question, Summary

_MOST_UNSAVED = 6  # replies, by which the teacher's board may be behind
_SUMMARY = Lookup(Summary.objects.all(), "pk")
# Every answer asks this, and building it took the ORM a fifth of the request.
_UNREAD = """
    SELECT * FROM practice_question
    WHERE student_id = %s AND id > %s AND answered_at IS NOT NULL ORDER BY id"""


def with_latest_replies(child: int, *unsaved: Question) -> Knowledge | None:
    """The saved summary and the few replies since, or None when it is time for `progress`.

    It reads no other kind of evidence. It saves nothing, so what is stored comes out the same.
    Last come any `unsaved` questions, which are so far answered only in memory.
    """
    summary = _SUMMARY.first(child)
    if summary is None or summary.version != VERSION:
        return None
    unread = [*Question.objects.raw(_UNREAD, [child, summary.read_to["question"]]), *unsaved]
    if len(unread) > _MOST_UNSAVED:
        return None
    knowledge = msgspec.convert(summary.knowledge, Knowledge)
    for question in unread:
        knowledge.take_in(_reply_to(question))
    return knowledge


def _reply_to(asked: Question) -> Replied:
    assert asked.answered_at
    seconds = max((asked.answered_at - asked.asked_at).total_seconds(), 0)
    correct = asked.given == asked.expected
    return Replied(asked.answered_at, asked.skill, asked.fact, correct, seconds)
