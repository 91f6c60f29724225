"""One child's way through their day. It is all in the database, so any device can go on with it."""

from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from classroom.assignments import opening, waiting
from classroom.learning import choosing
from classroom.learning.choosing import Ask, Game
from classroom.learning.course import ORDER
from classroom.learning.knowledge import MEASURED_GAME
from classroom.learning.models import PURPOSE, Day, Question
from classroom.learning.progress import progress
from classroom.people.models import Student
from games import live
from games.engine.arithmetic import Value
from games.engine.rival import MATCHED
from games.tables import play
from games.tables.host import Unavailable
from games.tables.locks import lock_row
from games.tables.models import GameSession, Seat
from games.tables.options import complete_options

from .models import PracticePlan

# Tables that wait for a classmate are matched by their options. Each seat brings its own skill.
_TOGETHER: dict[str, object] = {"skill": ORDER[0], "turns": 3}


def plan_for(student: Student) -> PracticePlan | None:
    return PracticePlan.objects.filter(pk=student.school_class_id, is_on=True).first()


def go_on(
    student: Student, *, together: bool = False, more: bool = False
) -> GameSession | Question | None:
    """Begin the day, or take it up where it was left. None once it is over, unless `more`.

    Raises `Unavailable`.
    """
    plan = _open_plan(student)
    _begin_day(student, plan)
    for table in unfinished_games(student):
        if is_left_over(table, student):
            play.end_table(table)
        elif table.status == GameSession.Status.WAITING and not together:
            own = next(seat for seat in table.seating if seat.player_id == student.pk)
            play.stand_up(table, own.number)
        else:
            return table
    knowledge = progress(student).knowledge
    # Until there is new evidence, asking again gives the same question.
    rng = Random(f"{student.pk} {knowledge.last_at}")
    coming = choosing.next_up(knowledge, plan.focus_on(student.school_class.today), rng, more=more)
    if isinstance(coming, Ask):
        return _ask(student, coming)
    student.questions.filter(answered_at=None).delete()
    if coming is None:
        live.touch(student.school_class.activity_topic)
        return None
    return _sit_together(student, coming) if together else _sit(student, coming)


def answer(student: Student, question: Question, given: Value | None) -> None:
    """Only the first answer is kept. None is for a child who does not know it yet."""
    _open_plan(student)
    if question.answered_at is None:
        unanswered = Question.objects.filter(pk=question.pk, answered_at=None)
        unanswered.update(given=given, answered_at=timezone.now())


def unfinished_games(student: Student) -> list[GameSession]:
    """In their present class: a former classmate may still be finishing one with a stand-in."""
    here = (PURPOSE, student.school_class_id)
    return [
        seat.table
        for seat in opening.unfinished_seats(student.pk)
        if (seat.table.class_game.purpose, seat.table.class_game.school_class_id) == here
    ]


def is_left_over(table: GameSession, student: Student) -> bool:
    """Whether it is unfinished from an earlier day, when it was dealt for that day's child."""
    school_class = student.school_class
    opened_on = timezone.localdate(table.created_at, school_class.zone)
    return not table.is_over and opened_on < school_class.today


def _open_plan(student: Student) -> PracticePlan:
    if student.school_class.paused:
        raise Unavailable(_("Games are paused. Look at your teacher."))
    if plan := plan_for(student):
        return plan
    raise Unavailable(_("Your teacher turned practice off."))


def _begin_day(student: Student, plan: PracticePlan) -> None:
    today = student.school_class.today
    # A child who has moved to a class further west may already have begun its tomorrow.
    if not student.practice_days.filter(date__gte=today).exists():
        day = Day(student=student, date=today, grade=plan.grade, minutes=plan.minutes)
        day.school_class = student.school_class
        with transaction.atomic():
            lock_row(student)
            Day.objects.bulk_create([day], ignore_conflicts=True)
            live.touch(student.school_class.activity_topic)


@transaction.atomic
def _ask(student: Student, ask: Ask) -> Question:
    """One that was left open is asked afresh, so that the time away does not count as slow."""
    lock_row(student)
    student.questions.filter(answered_at=None).delete()
    return student.questions.create(**asdict(ask))


def _sit(student: Student, game: Game) -> GameSession:
    seats = opening.seats_for([student.user], 2, MATCHED)
    plan = opening.Plan(student.school_class, PURPOSE, game.game, game.options, seats)
    return opening.sit_down(student.user, plan)


def _sit_together(student: Student, game: Game) -> GameSession:
    seats = opening.seats_for([student.user], 2, MATCHED, others=Seat.Kind.OPEN)
    for seat in seats:
        seat.practice = game.practice
    options = complete_options(MEASURED_GAME, _TOGETHER)
    plan = opening.Plan(student.school_class, PURPOSE, MEASURED_GAME, options, seats)

    def join() -> GameSession | None:
        tables = [table for table in waiting.waiting_for(plan) if not is_left_over(table, student)]
        return waiting.sit_at_fullest(tables, plan.seat_of(student.user))

    return opening.sit_down(student.user, plan, join)
