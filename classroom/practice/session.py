"""One child's way through their day. It is all in the database, so any device can go on with it."""

from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments import opening, waiting
from classroom.learning import choosing, storing
from classroom.learning.evidence import Began
from classroom.learning.models import PURPOSE, Day
from classroom.learning.record import Record
from classroom.people.models import Student
from games.engine.game import Strength
from games.engine.rival import MATCHED
from games.tables import play
from games.tables.host import Unavailable
from games.tables.locks import lock_row
from games.tables.models import GameSession, Seat
from games.tables.options import complete_options
from games.tables.prepared import Lookup

from .games import QUICK_GAMES, deal_for, offered
from .models import PracticePlan


def plan_for(student: Student) -> PracticePlan | None:
    return plan_in.first(student.school_class_id)


@Lookup
def plan_in(class_id: int) -> QuerySet[PracticePlan]:
    return PracticePlan.objects.filter(pk=class_id, is_on=True)


def go_on(
    student: Student, game: str = "", *, together: bool = False, more: bool = False
) -> GameSession | None:
    """Begin the day, or take it up where it was left. None once it is over, unless `more`.

    A `game` that is not on offer is taken for none. Raises `Unavailable`.
    """
    plan = _open_plan(student)
    day = Day.under_way(student) or begin_day(student, plan)
    for table in unfinished_games(student):
        if is_left_over(table, student) or (together and not table.is_shared):
            play.end_table(table)
        elif table.status == GameSession.Status.WAITING and not together:
            own = next(seat for seat in table.seating if seat.player_id == student.pk)
            play.stand_up(table, own.number)
        else:
            return table
    if day.is_over and not more:
        return None
    record = storing.record_of(student)
    if together:
        return _sit_together(student, record)
    if game not in offered(record, day, QUICK_GAMES[0]):
        game = QUICK_GAMES[0]
    # While a child is being placed, they meet much that they cannot do yet.
    seats = opening.seats_for([student.user], 2, Strength.EASY if record.placement else MATCHED)
    options = deal_for(seats[0], game, record, plan.focus_on(day.date), Random())
    table_plan = opening.Plan(student.school_class, PURPOSE, game, options, seats)
    return opening.sit_down(student.user, table_plan)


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
    if table.is_over or opened_on >= school_class.today:
        return False
    day = Day.under_way(student)
    return day is None or table.created_at < day.began_at


def _open_plan(student: Student) -> PracticePlan:
    opening.check_not_paused(student)
    if plan := plan_for(student):
        return plan
    raise Unavailable(_("Your teacher turned practice off."))


@transaction.atomic
def begin_day(student: Student, plan: PracticePlan) -> Day:
    school_class = student.school_class
    lock_row(student)
    terms = plan.terms_for(student)
    day, is_new = student.practice_days.get_or_create(date=school_class.today, defaults=terms)
    if is_new:
        storing.take_in(student, Began(day.date, day.grade))
    return day


def _sit_together(student: Student, record: Record) -> GameSession:
    """Tables that wait are matched by their options, so each seat brings its own skill."""
    game = QUICK_GAMES[0]
    seats = opening.seats_for([student.user], 2, MATCHED, others=Seat.Kind.OPEN)
    for seat in seats:
        seat.practice, seat.is_daily = choosing.for_a_shared_table(record), True
    plan = opening.Plan(student.school_class, PURPOSE, game, complete_options(game, {}), seats)

    def join() -> GameSession | None:
        tables = [table for table in waiting.waiting_for(plan) if not is_left_over(table, student)]
        return waiting.sit_at_fullest(tables, plan.seat_of(student.user))

    return opening.sit_down(student.user, plan, join)
