"""Days of practice in the past. The games are real, but each is saved once and not move by move."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from django.db import transaction

from classroom.activities.daily.session import plan_alone
from classroom.people.models import Student
from classroom.practice.choosing import Ask, Game, next_up
from classroom.practice.evidence import Replied
from classroom.practice.knowledge import Knowledge
from classroom.practice.models import PracticePlan, Question
from classroom.practice.progress import progress
from games.tables.draft import Draft
from games.tables.models import Move

from .pupil import Pupil


@transaction.atomic
def practice_on(
    student: Student, pupil: Pupil, dates: Iterable[date], at: time = time(9, 15)
) -> None:
    """The child does the class's plan on each of these dates, which follow any they have done."""
    plan = PracticePlan.objects.get(pk=student.school_class_id)
    for day in dates:
        now = datetime.combine(day, at, student.school_class.zone)
        student.practice_days.create(date=day, began_at=now, grade=plan.grade, minutes=plan.minutes)
        knowledge, questions = progress(student).knowledge, []
        while coming := next_up(knowledge, plan.focus_on(day), pupil.rng):
            if isinstance(coming, Ask):
                question, now = _reply(student, pupil, coming, knowledge, now)
                questions.append(question)
            else:
                Question.objects.bulk_create(questions)
                now = _play(student, pupil, coming, knowledge, now)
                knowledge, questions = progress(student).knowledge, []
        Question.objects.bulk_create(questions)
        pupil.sleep()
    progress(student)


def _reply(
    student: Student, pupil: Pupil, ask: Ask, knowledge: Knowledge, now: datetime
) -> tuple[Question, datetime]:
    given, seconds = pupil.reply(ask)
    then = now + timedelta(seconds=seconds)
    taken = (then - now).total_seconds()
    knowledge.take_in(Replied(then, ask.skill, ask.fact, given == ask.expected, taken))
    question = Question(student=student, skill=ask.skill, fact=ask.fact, text=ask.text)
    question.expected, question.given = ask.expected, given
    question.asked_at, question.answered_at = now, then
    return question, then


def _play(
    student: Student, pupil: Pupil, game: Game, knowledge: Knowledge, now: datetime
) -> datetime:
    table = plan_alone(student, game, knowledge).open(seed=f"{pupil.rng.getrandbits(64):x}")
    table.created_at, seat, engine, draft = now, table.seating[0], table.engine, Draft(table)
    ended: dict[int, datetime] = {}  # by turn
    while not table.is_over:
        move, seconds = pupil.move(engine, engine.view(table.position, seat.number))
        now += timedelta(seconds=seconds)
        draft.apply(seat, move)
        draft.settle()
        ended[seat.turn_count] = ended.get(seat.turn_count, now)
    table.finished_at = now
    table.save()
    draft.edit(seat, active_at=now, left_at=now)
    draft.save_seats()
    draft.save_records()
    Move.objects.filter(seat__table=table).update(made_at=now)
    for number, at in ended.items():
        seat.turns.filter(number=number).update(ended_at=at)
        seat.answers.filter(turn=number).update(answered_at=at)
    return now
