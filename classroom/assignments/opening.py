"""Opening games for a class. What cannot be done raises `Unavailable`, worded for the child."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from classroom.people.models import Class, Student, User
from games.tables import live, play
from games.tables.host import Unavailable
from games.tables.locks import lock_rows
from games.tables.models import GameSession, Seat
from games.tables.options import complete_options

from .models import Assignment, ClassGame, NumberTalk
from .standings import standing

Purpose = ClassGame.Purpose
Options = Struct | dict[str, object]

GAMES_PER_HOUR = 120


def open_game(
    school_class: Class,
    purpose: Purpose,
    game: str,
    options: Options,
    seats: Sequence[Seat],
    *,
    assignment: Assignment | None = None,
    talk: NumberTalk | None = None,
    seed: str = "",
    deal: tuple[Sequence[int], int] | None = None,
    rematch_of: GameSession | None = None,
) -> GameSession:
    """The one way that a class's game is opened. It checks nothing about the players."""
    with transaction.atomic():
        table = play.open_table(game, options, seats, seed=seed, deal=deal, rematch_of=rematch_of)
        ClassGame.objects.create(
            table=table,
            school_class=school_class,
            assignment=assignment,
            talk=talk,
            purpose=purpose,
        )
        live.touch(school_class.activity_topic)
    return table


def open_assigned(
    assignment: Assignment,
    seats: Sequence[Seat],
    *,
    seed: str = "",
    rematch_of: GameSession | None = None,
) -> GameSession:
    """Open a game on the assignment's terms. Call it inside `resume_or`, or after `lock`."""
    return open_game(
        assignment.school_class,
        Purpose.ASSIGNED,
        assignment.game,
        assignment.options,
        seats,
        assignment=assignment,
        seed=seed,
        rematch_of=rematch_of,
    )


def seats_for(
    players: Iterable[User], count: int, level: str, *, others: str = Seat.Kind.COMPUTER
) -> list[Seat]:
    """Unsaved seats: these players first, and the rest of the kind `others`."""
    seats = [Seat(kind=Seat.Kind.PERSON, player=player, level=level) for player in players]
    return seats + [Seat(kind=others, level=level) for _seat in range(count - len(seats))]


def lock(students: Iterable[Student]) -> None:
    """Until this transaction ends, nothing else can give these children a game."""
    lock_rows(Student.objects.filter(pk__in=[student.pk for student in students]))


def resume_or(
    assignment: Assignment, student: Student, sit_down: Callable[[], GameSession]
) -> GameSession:
    """A child has one open game per assignment: return it, or else call `sit_down` for one."""
    with transaction.atomic():
        lock([student])
        so_far = standing(assignment, student)
        if not so_far.playable:
            raise Unavailable(_("That game is not open now."))
        if so_far.open_table_id:
            return GameSession.objects.get(pk=so_far.open_table_id)
        check_may_start(student)
        return sit_down()


def start(assignment: Assignment, student: Student, *, guest: bool = False) -> GameSession:
    """Resume the child's game, or begin one against the computer or a guest on their device."""
    if guest and not assignment.allows_classmates:
        raise Unavailable(_("This one is against the computer."))

    def sit_down() -> GameSession:
        seats = seats_for([student.user], assignment.seats, assignment.computer_level)
        if guest:
            seats[1].kind = Seat.Kind.GUEST
        seed = "" if guest else _next_shuffle(assignment, student)
        return open_assigned(assignment, seats, seed=seed)

    return resume_or(assignment, student, sit_down)


def start_unassigned(
    school_class: Class, purpose: Purpose, game: str, options: Options, seats: Sequence[Seat]
) -> GameSession:
    """Begin a game for the one signed-in player in `seats`, such as free play or a trial.

    They keep one such game open for each purpose: the same choice resumes it, another ends it.
    """
    (player,) = [seat.player for seat in seats if seat.player]
    with transaction.atomic():
        lock_rows(User.objects.filter(pk=player.pk))
        if player.is_student:
            check_may_start(player.student)
        unfinished = GameSession.objects.filter(
            seats__player=player, status__in=GameSession.UNFINISHED, class_game__purpose=purpose
        )
        for table in unfinished:
            if is_shared(table):
                continue
            if _terms(table.game, table.options, table.seating) == _terms(game, options, seats):
                return table
            play.end_table(table)
        return open_game(school_class, purpose, game, options, seats)


def check_may_start(student: Student) -> None:
    if student.school_class.paused:
        raise Unavailable(_("Games are paused. Look at your teacher."))
    an_hour_ago = timezone.now() - timedelta(hours=1)
    started = Seat.objects.filter(player=student.pk, table__created_at__gt=an_hour_ago)
    if started.count() >= GAMES_PER_HOUR:
        raise Unavailable(_("That is a lot of games! Take a break, then try again."))


def is_shared(table: GameSession) -> bool:
    return sum(seat.player_id is not None for seat in table.seating) > 1


def _next_shuffle(assignment: Assignment, student: Student) -> str:
    """Every game begun uses up a shuffle, even one that was ended or set aside."""
    if not assignment.shuffle_seed:
        return ""
    used = Seat.objects.filter(player=student.pk, table__seed__startswith=assignment.shuffle_seed)
    return f"{assignment.shuffle_seed}:{used.count() + 1}"


def _terms(game: str, options: Options, seats: Sequence[Seat]) -> object:
    return game, complete_options(game, options), [(seat.kind, seat.level) for seat in seats]
