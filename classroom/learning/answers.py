"""What a stored answer is evidence of, and how much of a day's work it is."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from games.engine.arithmetic import Operation, exact
from games.engine.skills import FACTS, SKILLS, STEPS, Fact
from games.tables.models import Answer, Seat

from .course import FACTS_OF, skill_shown
from .evidence import HASTY_SECONDS, Evidence, Taught, Try
from .models import Day, Question
from .record import Record

# Seconds. What takes longer than these was interrupted.
_MOST_FOR_A_CARD, _MOST_FOR_A_STEP, _MOST_FOR_A_LESSON = 30, 60, 150
_WITHOUT_A_CLOCK = 5  # in a browser that runs no script
_LOADING_A_QUESTION = 2

_number = lru_cache(maxsize=4096)(exact)


def evidence_in(answer: Answer, seat: Seat, day: date) -> Iterator[Evidence]:
    if answer.number == 1 and seat.lesson:
        yield Taught(day, seat.lesson)
    if answer.attempt > 1 or answer.given_away:
        return
    skill, step, fact = _subject(answer, seat)
    if skill:
        yield Try(
            day=day,
            skill=skill,
            step=step,
            fact=fact,
            correct=answer.correct,
            question=answer.question,
            given=answer.given,
            slip=answer.slip,
            seconds=None if answer.thought_ms is None else answer.thought_ms / 1000,
            is_chosen=not answer.skill,
            in_practice=seat.is_daily,
        )


def evidence_in_question(question: Question, day: date) -> Try:
    """Questions were timed by the server."""
    assert question.answered_at
    left, sign, right, *rest = question.text.translate(str.maketrans("−×÷", "-*/")).split()
    is_plain = left.isdecimal() and right.isdecimal() and not rest
    fact = Fact.asked(int(left), Operation(sign), int(right)) if is_plain else None
    skill, step = FACTS[fact] if question.fact and fact in FACTS else (question.skill, STEPS[1])
    seconds = (question.answered_at - question.asked_at).total_seconds() - _LOADING_A_QUESTION
    return Try(
        day=day,
        skill=skill,
        step=step,
        fact=str(fact) if fact in FACTS else "",
        correct=question.given == question.expected,
        question=question.text,
        given="" if question.given is None else str(question.given),
        seconds=max(seconds, HASTY_SECONDS),
        in_practice=True,
    )


def count_toward(day: Day, answer: Answer, seat: Seat, record: Record) -> None:
    """A skip, a guess and an answer that was copied take time, but are no work."""
    most = _MOST_FOR_A_CARD if answer.skill else _MOST_FOR_A_STEP
    most += _MOST_FOR_A_LESSON * (answer.number == 1 and bool(seat.lesson))
    seconds = _WITHOUT_A_CLOCK if answer.spent_ms is None else min(answer.spent_ms / 1000, most)
    is_own = answer.attempt == 1 and not answer.given_away
    if answer.correct:
        is_work = not (answer.copied or record.is_guessing)
    else:
        is_thought_out = seconds >= 2 * HASTY_SECONDS
        is_work = is_own and bool(answer.given) and is_thought_out and record.is_trying
    day.seconds_spent += round(seconds)
    day.seconds_worked += round(seconds) * is_work
    day.answers += is_own
    day.right += is_own and answer.correct


def _subject(answer: Answer, seat: Seat) -> tuple[str, int, str]:
    """Its skill, step and fact. A step that the child chose goes by its numbers."""
    dealt = (answer.skill, answer.step or STEPS[0]) if answer.skill else None
    if not answer.operation:
        is_expression = bool(seat.skill) and SKILLS[seat.skill].brackets
        return *(dealt or (seat.skill * is_expression, seat.step or STEPS[0])), ""
    step = _number(answer.left), Operation(answer.operation), _number(answer.right)
    fact, result = Fact.asked(*step), _number(answer.expected)
    if dealt:
        return *dealt, str(fact) if FACTS_OF[answer.skill] else ""
    if fact in FACTS:
        return *FACTS[fact], str(fact)
    own = SKILLS.get(seat.skill)
    if own and not (own.facts or own.brackets) and own.is_practice(*step, result):
        return own.key, seat.step or STEPS[0], ""
    return skill_shown(*step, result), STEPS[0], ""
