"""Reading the moves that a table's page posts."""

from typing import Annotated, Any

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.moves import Move
from games.engine.typed import MAX_LENGTH
from games.engine.words import in_figures

from .draft import Timing
from .host import Unavailable
from .play import TimedMove

_Batch = Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=200)]


def posted_moves(post: QueryDict) -> tuple[int, list[TimedMove]]:
    """The seat's count of earlier moves, and the form's move or else the JSON list in `moves`."""
    try:
        listed = post.get("moves")
        batch = msgspec.json.decode(listed, type=_Batch) if listed else [post.dict()]
        return msgspec.convert(post.get("count"), int, strict=False), list(map(_move, batch))
    except msgspec.DecodeError:
        raise Unavailable(_("Part of that move is missing. Please try it again.")) from None


def _move(fields: dict[str, Any]) -> TimedMove:
    for name in ("version", "meaning"):  # These are for the server to say.
        fields.pop(name, None)
    for name in ("text", "answer"):
        if isinstance(fields.get(name), str):
            fields[name] = _without_words(fields[name])
    move: Move = msgspec.convert(fields, Move, strict=False)
    return move, msgspec.convert(fields, Timing, strict=False)


def _without_words(text: str) -> str:
    """Put dictated words into figures and signs, by the catalog's list as well as the engine's."""
    # Translators: a word list in the form that games/engine/words describes, of any length.
    # A language that has a list in that folder needs only a line here.
    words = pgettext("word list for calculations", "+ plus")
    return text if len(text) > MAX_LENGTH else in_figures(text, words)
