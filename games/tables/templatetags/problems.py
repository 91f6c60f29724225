"""How a quick game's problems are laid out in cards, and said aloud. For Jinja2."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.engine.skills import SKILLS, Form, Problem
from games.engine.skills.problem import UNKNOWN

from . import art

_BLANK = mark_safe('<span class="blank">?</span>')


def terms(problem: Problem, suit: str, *, told: bool = False) -> SafeString:
    """With a blank for the answer, or else the answer if it is `told`."""
    blank = format_html('<b class="told">{}</b>', problem.answer) if told else _BLANK
    card = art.dot_card if SKILLS[problem.skill].in_dots else art.number_card
    match problem.form:
        case Form.COUNT:
            parts = [card(problem.text, suit), blank]
        case Form.MORE:
            choice = '<span class="side" data-choice="{}">{}</span>'
            parts = [format_html(choice, term, card(term, suit)) for term in problem.terms]
            parts.append(blank)
        case Form.LINE:
            parts = [blank]
        case _:
            parts = [_term(term, suit, blank) for term in problem.terms]
            parts += [] if problem.has_blank else [_sign("="), blank]
    return mark_safe("".join(parts))


def in_words(problem: Problem) -> str:
    match problem.form:
        case Form.COUNT:
            return gettext("How many?")
        case Form.MORE:
            return gettext("Which is more?")
        case Form.LINE:
            return gettext("Which fraction is at the dot?")
    if problem.has_blank:
        return gettext("Find the missing number: %(sum)s") % {"sum": problem.question}
    return gettext("What is %(question)s?") % {"question": problem.question}


def _term(term: str, suit: str, blank: SafeString) -> SafeString:
    if term == UNKNOWN:
        return blank
    if term.startswith(UNKNOWN):
        return format_html('<span class="over">{}<b>{}</b></span>', blank, term[2:])
    return art.number_card(term, suit) if term[-1] in "0123456789%" else _sign(term)


@cache
def _sign(sign: str) -> SafeString:
    return format_html('<b class="sign{}">{}</b>', " equals" if sign == "=" else "", sign)
