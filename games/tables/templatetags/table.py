"""How the table's templates write numbers, steps and players.

Functions that are not registered here are for Jinja2 alone.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.engine.arithmetic import Step, Value
from games.engine.cards import JOKERS, Card
from games.engine.notation import PLAIN, Notation
from games.engine.pieces import Piece
from games.engine.skills import SKILLS
from games.engine.typed import Expression, Join, write_expression, write_number
from games.engine.workspace import Workspace

from .. import wording
from ..direction import Isolated
from ..looks import LINES
from ..models import Seat
from . import art

register = template.Library()

_STEPS_AT_A_TIME = 4


@register.simple_tag(takes_context=True)
def include_jinja(context: template.Context, name: str) -> SafeString:
    """As `include`, for a partial in templates/jinja2."""
    names = {str(key): value for key, value in context.flatten().items()}
    return mark_safe(render_to_string(name, names, using="jinja2"))


@register.filter
def number(value: Value, notation: Notation = PLAIN) -> str:
    return Isolated(notation.write(value))


@register.filter
def question(step: Step, notation: Notation = PLAIN) -> str:
    return Isolated(write_expression(Join(step.left, step.operation, step.right), notation))


@register.filter
def step(step: Step, notation: Notation = PLAIN) -> str:
    return Isolated(f"{question(step, notation)} = {write_number(step.result, notation)}")


@register.filter
def one_expression(steps: Sequence[Step], notation: Notation = PLAIN) -> str:
    """A solution's steps as the one calculation that a child could type."""
    results: list[tuple[Fraction, Expression]] = []

    def operand(value: Fraction) -> Expression:
        places = [place for place, (result, _) in enumerate(results) if result == value]
        return results.pop(places[-1])[1] if places else value

    for step in steps:
        results.append((step.result, Join(operand(step.left), step.operation, operand(step.right))))
    value, expression = results[-1]
    return Isolated(f"{write_expression(expression, notation)} = {write_number(value, notation)}")


@register.filter
def hinted_steps(workspace: Workspace, notation: Notation = PLAIN) -> list[str]:
    """A hint from version 1 can have dozens of steps, so it is told a few at a time."""
    steps = workspace.hint.steps if workspace.hint else ()
    done = 0 if workspace.strays_from_hint else len(workspace.steps)
    start = max(0, min(done, len(steps) - _STEPS_AT_A_TIME))
    end = start + _STEPS_AT_A_TIME
    told = [step(hinted, notation) for hinted in steps[start:end]]
    return [*told, "…"] if steps[end:] else told


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def skill_name(key: str) -> str:
    return gettext(SKILLS[key].name)


@register.filter
def slip_name(slip: str) -> str:
    return str(wording.SLIPS.get(slip, ""))


@register.filter
def tip(slip: str) -> str:
    return str(wording.SLIP_TIPS.get(slip, ""))


def pieces(
    workspace: Workspace, notation: Notation, turn: object, owner: object, winning: object
) -> SafeString:
    """The cards and results in a workspace. They are buttons for their `owner`."""
    pointed_at = {piece.id for piece in workspace.pointed_at}
    drawn = []
    for piece in workspace.pieces:
        value = notation.write(piece.value)
        classes = "piece"
        if isinstance(winning, Piece) and piece.id == winning.id:
            classes += " winning"
        if piece.id in pointed_at:
            classes += " pointed-at"
        html = format_html(
            '<{tag}{state} class="{classes}" id="piece-{key}" data-piece="{key}" '
            'data-value="{value}" data-travels data-arrives="{turn}-{key}-{value}" '
            'data-motion="{motion}">{inside}</{tag}>',
            tag="button" if owner else "span",
            state=mark_safe(' type="button" aria-pressed="false"') if owner else "",
            classes=classes,
            key=piece.id,
            value=value,
            turn=turn,
            motion="deal" if piece.card else "pop",
            inside=art.card(piece.card) if piece.card else _result(value, piece.card_count),
        )
        drawn.append(html)
    return mark_safe("\n".join(drawn))


def _result(value: str, card_count: int) -> SafeString:
    return format_html(
        '<span class="result{}"><b>{}</b> <small>{}<span class="visually-hidden">{}</span> '
        "{}</small></span>",
        " long" if len(value) > 3 else "",
        value,
        art.icon("cards"),
        gettext("Cards in it:"),
        card_count,
    )


@register.filter
def values(workspace: Workspace, notation: Notation = PLAIN) -> str:
    return ", ".join(notation.write(piece.value) for piece in workspace.pieces)


def lines_of(seat: Seat) -> Mapping[str, object]:
    return LINES[seat.cast_as.style] if seat.cast_as else {}


def face(seat: Seat) -> SafeString:
    if seat.cast_as:
        return art.opponent(seat.character)
    if seat.played_by_computer:
        return format_html(
            '<span class="robot-{}">{}</span>', seat.number, art.robot(seat.strength)
        )
    return art.avatar(seat.player_id) if seat.player_id else art.guest_avatar()


@lru_cache(maxsize=1024)
def win_pile(seat_number: int, count: int, label: str, per_layer: int = 1) -> SafeString:
    """Drawn for every seat after every move, so it is kept and uses no template."""
    heights = range(25, 0, -3)[: ceil(count / per_layer)]
    layers = format_html_join(
        "",
        '<rect{} x="1" y="{}" width="28" height="18" rx="3"/>',
        [("", y) for y in heights] or [(mark_safe(' class="none"'), 25)],
    )
    return format_html(
        '<span class="win-pile" data-size="{count}" data-arrives="pile-{seat}-{count}" '
        'data-motion="pop"><svg viewBox="0 0 30 44" aria-hidden="true">{layers}</svg> '
        '<b aria-hidden="true">{count}</b><span class="visually-hidden">{label}</span></span>',
        seat=seat_number,
        count=count,
        layers=layers,
        label=label,
    )


def joker(value: int) -> SafeString:
    return art.card(Card(JOKERS[0], value))
