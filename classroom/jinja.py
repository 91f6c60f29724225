"""The environment of templates/jinja2, which holds the partials that are drawn again and again.

Jinja2 compiles a template to Python, and so draws one several times as fast as Django does.
Their helpers are the functions behind the Django tags and filters of the same names.
"""

import re
from collections.abc import MutableMapping
from typing import Any

from django.template.defaultfilters import truncatechars
from django.utils import translation
from jinja2 import ChainableUndefined, Environment
from jinja2.ext import Extension
from markupsafe import Markup

from classroom.people.templatetags.stamps import stamp
from games.tables.http import url_for
from games.tables.reveal import reveal_line
from games.tables.templatetags import art, scores, table

_DRAWINGS = (art.card, art.card_back, art.card_of, art.coach, art.emblem, art.icon, art.token)
_FACES = (art.avatar, art.guest_avatar, art.robot)
_PARTS = (table.face, table.joker, table.pieces, table.win_pile, reveal_line, stamp, url_for)


class _Unindent(Extension):
    """Indentation is for whoever reads a template, and is not worth compressing and sending."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render and include copies these, which is slow from Jinja2's `ChainMap`."""
        return {**self.globals, **(d or {})}


def _gettext(message: str, **values: object) -> Markup:
    """As Jinja2's own, which goes through three more calls and formats even a plain message."""
    text = Markup(translation.gettext(message))
    return text % values if "%" in text else text


def environment(**options: Any) -> Environment:
    # As in Django's templates, `me.awaited` is false when there is no `me`.
    options["undefined"] = ChainableUndefined
    env = _Environment(
        extensions=["jinja2.ext.i18n", _Unindent],
        keep_trailing_newline=True,
        cache_size=-1,
        **options,
    )
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals |= {each.__name__: each for each in (*_DRAWINGS, *_FACES, *_PARTS)}
    env.globals |= {"_": _gettext, "gettext": _gettext}
    env.filters |= table.register.filters | scores.register.filters
    env.filters["truncatechars"] = truncatechars
    return env
