"""Turns a dictated calculation into figures and signs, in the language of the page."""

from django.utils.translation import pgettext

from games.engine.typed import MAX_LENGTH
from games.engine.words import in_figures


def without_words(text: str) -> str:
    """The engine cannot read the catalogs, which may have more words than its own lists."""
    # Translators: a word list in the form that games/engine/words describes, of any length.
    # A language that has a list in that folder needs only a line here.
    words = pgettext("word list for calculations", "+ plus")
    return text if len(text) > MAX_LENGTH else in_figures(text, words)
