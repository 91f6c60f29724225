import re

from django import template

from classroom.learning.course import FACTS_BY_NAME
from classroom.learning.models import Day, Question
from classroom.people.models import Student
from games.engine.arithmetic import exact
from games.engine.cards import Card, card, codes_for
from games.engine.notation import Notation
from games.engine.skills import SKILLS
from games.engine.typed import read_calculation
from games.tables import sketches

from .. import session

register = template.Library()
register.simple_tag(session.plan_for, name="practice_plan")

# A negative number needs no parentheses once it is on a card.
_PART = re.compile(r"\((−\d+)\)|(−?[\d./]+)|(\S)")


@register.simple_tag
def practice_today(student: Student) -> Day | None:
    return student.practice_days.filter(date__gte=student.school_class.today).first()


@register.filter
def cards_and_signs(question: Question) -> list[Card | str]:
    parts: list[Card | str] = []
    for negative, plain, sign in _PART.findall(question.text):
        if number := (negative or plain).replace("−", "-"):
            notation = Notation("." in number, int(number.partition("/")[2] or 0))
            codes = codes_for(exact(number), notation, signed=SKILLS[question.skill].signed)
            parts.append(card(codes[len(parts) // 2 % len(codes)]))
        else:
            parts.append(sign)
    return parts


@register.filter
def with_answer(fact: str) -> str:
    return f"{fact} = {FACTS_BY_NAME[fact].result}"


@register.filter
def sketch(question: Question) -> sketches.Picture | None:
    return sketches.sketch_of(read_calculation(question.text).claims[0].expression)
