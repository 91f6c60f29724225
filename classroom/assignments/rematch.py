"""What "Play again" starts."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.people.models import Student, User
from games.tables import play
from games.tables.host import Unavailable
from games.tables.locks import lock_rows
from games.tables.models import GameSession, Seat

from . import opening
from .models import Assignment, ClassGame

Purpose = ClassGame.Purpose


def play_again(table: GameSession, player: User) -> GameSession:
    """Seat one of a finished table's players at the next one.

    Where several children played, the first tap opens a table that waits for the others.
    """
    class_game = table.class_game
    purpose = Purpose(class_game.purpose)
    school_class = player.student.school_class if player.is_student else class_game.school_class
    if not table.is_over or purpose == Purpose.TALK or school_class is None:
        raise Unavailable(_("That game is not open now."))
    if purpose == Purpose.ASSIGNED:
        if class_game.assignment is None:
            raise Unavailable(_("That game is not open now."))
        return _again_assigned(table, class_game.assignment, player.student)

    terms = (school_class, purpose, table.game, table.options)
    if opening.is_shared(table) and school_class.pk == class_game.school_class_id:
        opening.check_may_start(player.student)
        seats = _same_seats(table, player, others=Seat.Kind.OPEN)
        if rematch := _sit_at_rematch(
            table, player, lambda: opening.open_game(*terms, seats, rematch_of=table)
        ):
            return rematch
    return opening.start_unassigned(*terms, _same_seats(table, player, others=Seat.Kind.COMPUTER))


def _again_assigned(table: GameSession, assignment: Assignment, student: Student) -> GameSession:
    had_guest = any(seat.kind == Seat.Kind.GUEST for seat in table.seating)
    if not (opening.is_shared(table) and assignment.allows_classmates):
        return opening.start(assignment, student, guest=had_guest and assignment.allows_classmates)

    def sit_down() -> GameSession:
        seats = _same_seats(table, student.user, others=Seat.Kind.OPEN)
        rematch = _sit_at_rematch(
            table, student.user, lambda: opening.open_assigned(assignment, seats, rematch_of=table)
        )
        return rematch or opening.start(assignment, student)

    return opening.resume_or(assignment, student, sit_down)


def _sit_at_rematch(
    table: GameSession, player: User, open_rematch: Callable[[], GameSession]
) -> GameSession | None:
    """None if the others have gone on without this player, who then plays the computer."""
    with transaction.atomic():
        lock_rows(GameSession.objects.filter(pk=table.pk))
        rematch = GameSession.objects.filter(rematch_of=table).first()
        if rematch is None:
            return open_rematch()
        if rematch.is_over:
            return None
        try:
            play.sit(rematch, player)
        except Unavailable:
            return None
        return rematch


def _same_seats(table: GameSession, player: User, *, others: str) -> list[Seat]:
    """The table's seats again, with the other players' seats of the kind `others`."""

    def again(seat: Seat) -> Seat:
        if seat.player_id == player.pk:
            return Seat(kind=Seat.Kind.PERSON, player=player, level=seat.level)
        if seat.player_id:
            return Seat(kind=others, level=seat.level)
        kind = Seat.Kind.GUEST if seat.kind == Seat.Kind.GUEST else Seat.Kind.COMPUTER
        return Seat(kind=kind, level=seat.level)

    return [again(seat) for seat in table.seating]
