"""Enough of what is believed to choose the next question by, for a fraction of the work."""

import msgspec

from games.tables.prepared import Lookup

from . import rows
from .knowledge import VERSION, Knowledge
from .models import Summary

_MOST_UNSAVED = 6  # replies, by which the teacher's board may be behind
_SUMMARY = Lookup(Summary.objects.all(), "pk")


def with_latest_replies(child: int) -> Knowledge | None:
    """The saved summary and the few replies since, or None when it is time for `progress`.

    It reads no other kind of evidence. It saves nothing, so what is stored comes out the same.
    """
    summary = _SUMMARY.first(child)
    if summary is None or summary.version != VERSION:
        return None
    replies = rows.unread_replies(child, msgspec.convert(summary.read_to, rows.Bookmark))
    if len(replies) > _MOST_UNSAVED:
        return None
    knowledge = msgspec.convert(summary.knowledge, Knowledge)
    for reply in replies:
        knowledge.take_in(reply)
    return knowledge
