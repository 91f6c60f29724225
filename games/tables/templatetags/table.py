"""How the table's templates write numbers, steps and players."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import TypeVar

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.answers import MISSES_FOR_PICTURE, Feedback
from games.engine.arithmetic import Step
from games.engine.cards import JOKERS, Card
from games.engine.typed import Join, read_calculation, write_expression, write_number

from .. import pictures, reveal, wording
from ..models import Seat
from . import art

register = template.Library()
register.simple_tag(reveal.reveal_line)

Item = TypeVar("Item")


@register.filter
def number(value: Fraction | int) -> str:
    return write_number(Fraction(value))


@register.filter
def question(step: Step) -> str:
    return write_expression(Join(step.left, step.operation, step.right))


@register.filter
def step(step: Step) -> str:
    return f"{question(step)} = {write_number(step.result)}"


@register.filter
def at(items: Sequence[Item], index: int) -> Item:
    return items[index]


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def pile_layers(count: int, each: int) -> range:
    """The heights at which to draw a win pile's layers, one for `each` of what it holds."""
    return range(25, 0, -3)[: ceil(count / each)]


@register.filter
def tip(slip: str) -> str:
    return str(wording.SLIP_TIPS.get(slip, ""))


@register.filter
def picture_for(feedback: Feedback) -> pictures.NumberLine | pictures.Array | pictures.Area | None:
    if feedback.correct or feedback.attempt < MISSES_FOR_PICTURE:
        return None
    if feedback.operation and feedback.left is not None and feedback.right is not None:
        return pictures.picture_of(Join(feedback.left, feedback.operation, feedback.right))
    return pictures.picture_of(read_calculation(feedback.question).claims[0].expression)


@register.simple_tag
def face(seat: Seat) -> SafeString:
    if seat.played_by_computer:
        return format_html('<span class="robot-{}">{}</span>', seat.number, art.robot(seat.level))
    return art.avatar(seat.player_id) if seat.player_id else art.guest_avatar()


@register.simple_tag
def joker(value: int) -> SafeString:
    return art.card(Card(JOKERS[0], value))
