from typing import Any

from django import template

from classroom.learning.models import Day
from classroom.learning.storing import record_of
from classroom.people.models import Student
from games.tables.models import GameSession
from games.tables.models.session import game_choices

from .. import games, session
from ..gains import Gains, week_of

register = template.Library()
register.simple_tag(session.plan_for, name="practice_plan")


@register.simple_tag
def practice_today(student: Student) -> Day | None:
    return Day.under_way(student)


@register.simple_tag
def games_on_offer(student: Student, day: Day | None, table: GameSession) -> dict[str, str]:
    """Their titles, by key."""
    keys = games.offered(record_of(student), day, table.game) if day else games.QUICK_GAMES
    titles = dict(game_choices())
    return {key: titles[key] for key in keys}


@register.inclusion_tag("practice/_gains.html")
def gains_of(student: Student, day: Day) -> dict[str, Any]:
    week = week_of(student)
    return {"day": day, "gains": Gains.of(record_of(student)), "week": week, "week_done": sum(week)}
