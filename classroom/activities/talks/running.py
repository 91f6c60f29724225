"""Starting a talk, moving it on and ending it. Each locks the class, so they take turns."""

from collections.abc import Sequence

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.interrupting import FORGOTTEN_AFTER, call_back, make_way
from classroom.assignments.models import ClassGame
from classroom.people import calls
from classroom.people.models import Class, Student
from classroom.people.sign_ins import student_arrived
from games.engine.storage import to_data
from games.tables import play
from games.tables.locks import lock_games
from games.tables.models import GameSession, Seat

from .deals import Deal
from .models import NumberTalk


@transaction.atomic
def start_talk(school_class: Class, deal: Deal) -> NumberTalk:
    """Send the deal to everyone who is signed in, in place of whatever has the class now."""
    make_way(school_class)
    talk = school_class.talks.create(
        game=deal.game, options=deal.options, cards=to_data(list(deal.cards)), target=deal.target
    )
    _call(talk, list(school_class.students.signed_in().select_related("user")))
    school_class.touch()
    return talk


@transaction.atomic
def advance(talk: NumberTalk, stage: int) -> None:
    """Only the very next stage is taken, so a second press cannot give away the one after."""
    current = _lock(talk.school_class)
    if current is None or current != talk or stage != current.stage + 1:
        return
    current.stage = NumberTalk.Stage(stage)
    current.save(update_fields=["stage"])
    _stop_tables(current)
    talk.school_class.touch()


@transaction.atomic
def end_talk(school_class: Class, *, only: NumberTalk | None = None) -> None:
    """Send the children back. With `only`, do nothing if another talk is running by now."""
    talk = _lock(school_class)
    if talk is None or only not in (None, talk):
        return
    talk.ended_at = timezone.now()
    talk.save(update_fields=["ended_at"])
    _stop_tables(talk)
    if talk.ended_at - talk.started_at <= FORGOTTEN_AFTER:
        call_back(school_class, talk.started_at)
    school_class.touch()


@receiver(student_arrived)
def _call_latecomer(student: Student, **kwargs: object) -> None:
    """A talk that starts after this check finds the child signed in, and calls them itself."""
    school_class = student.school_class
    if not school_class.talks.running().exists():
        return
    with transaction.atomic():
        talk = _lock(school_class)
        if talk and timezone.now() - talk.started_at > FORGOTTEN_AFTER:
            end_talk(school_class)
        elif talk and talk.takes_answers:
            _call(talk, [student])


def _lock(school_class: Class) -> NumberTalk | None:
    """Hold the class until the transaction ends, and return its running talk."""
    school_class.lock()
    opening.lock(school_class.students.all())
    if talk := school_class.talks.running().first():
        lock_games(GameSession.objects.filter(class_game__talk=talk))
    return talk


def _call(talk: NumberTalk, students: Sequence[Student]) -> None:
    """Call each child to their own table, and open it if they have none yet."""
    seats = Seat.objects.filter(table__class_game__talk=talk)
    table_ids = dict(seats.values_list("player", "table"))
    for student in students:
        calls.call([student.pk], table_ids.get(student.pk) or _open_table(talk, student).pk)


def _open_table(talk: NumberTalk, student: Student) -> GameSession:
    # The seat is set aside from the start, so that it reaches no score or report.
    seat = Seat(kind=Seat.Kind.PERSON, player=student.user, set_aside=True)
    return opening.open_game(
        talk.school_class,
        ClassGame.Purpose.TALK,
        talk.game,
        talk.options,
        [seat],
        talk=talk,
        deal=(talk.deal.cards, talk.deal.target),
    )


def _stop_tables(talk: NumberTalk) -> None:
    tables = GameSession.objects.filter(class_game__talk=talk, finished_at=None)
    for table in tables.select_related("class_game__school_class"):
        play.end_table(table)
