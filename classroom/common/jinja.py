"""The environment of templates/jinja2, which holds the partials that are drawn again and again.

Jinja2 compiles a template to Python, and so draws one several times as fast as Django does.
Its helpers and filters are the functions in games/tables/templatetags.
"""

import re
from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.template.defaultfilters import truncatechars
from django.utils import translation
from jinja2 import ChainableUndefined, Environment, Template
from jinja2.ext import Extension
from markupsafe import Markup

from classroom.common.double_clicks import stamp
from games.tables import scores
from games.tables.direction import bdi
from games.tables.http import url_for
from games.tables.reveal import reveal_line
from games.tables.sketches import bare_point
from games.tables.templatetags import art, problems, table

_DRAWINGS = (art.card, art.card_back, art.card_of, art.coach, art.emblem, art.icon, art.token)
_FACES = (art.avatar, art.guest_avatar, art.robot, table.lines_of)
_PROBLEMS = (art.suit, bare_point, problems.in_words, problems.terms)
_PARTS = (table.face, table.joker, table.pieces, table.win_pile, reveal_line, stamp, url_for)
_INCLUDE = re.compile(r'{% include "([^"]+)" %}')


class _Flatten(Extension):
    """Strips a template's indentation and pastes in its includes, once, before it is compiled."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # Indentation is for whoever reads a template, and is not worth compressing and sending.
        source = re.sub(r"(?m)^ +", "", source)
        if self.environment.auto_reload:  # Edits must show, and errors name the right line.
            return source
        return _INCLUDE.sub(self._included, source)

    def _included(self, tag: re.Match[str]) -> str:
        assert self.environment.loader
        source, *_ = self.environment.loader.get_source(self.environment, tag[1])
        return f"{{% with %}}{self.preprocess(source, tag[1])}{{% endwith %}}"


class _Template(Template):
    """Translates through `_messages_in`."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        return super().render(*args, **_messages_in(translation.get_language()), **kwargs)


class _Environment(Environment):
    template_class = _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render and include copies these, which is slow from Jinja2's `ChainMap`."""
        return {**self.globals, **(d or {})}


@cache
def _messages_in(language: str | None) -> dict[str, Callable[..., Markup]]:
    """As Jinja2's own, but each message is looked up once. Call them while `language` is active."""

    @cache
    def translated(message: str) -> Markup:
        return Markup(translation.gettext(message))

    def gettext(message: str, **values: object) -> Markup:
        text = translated(message)
        return text % values if "%" in text else text

    @lru_cache(maxsize=1024)
    def counted(one: str, many: str, number: int) -> Markup:
        return Markup(translation.ngettext(one, many, number))

    def ngettext(one: str, many: str, number: int, /, **values: object) -> Markup:
        return counted(one, many, number) % values

    return {"_": gettext, "gettext": gettext, "ngettext": ngettext}


def environment(**options: Any) -> Environment:
    # As in Django's templates, `me.awaited` is false when there is no `me`.
    options["undefined"] = ChainableUndefined
    env = _Environment(
        extensions=["jinja2.ext.i18n", _Flatten],
        keep_trailing_newline=True,
        **options,
    )
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals |= {
        helper.__name__: helper for helper in (*_DRAWINGS, *_FACES, *_PARTS, *_PROBLEMS)
    }
    env.filters |= table.register.filters | scores.register.filters
    env.filters["truncatechars"] = truncatechars
    env.filters["bdi"] = bdi
    return env
