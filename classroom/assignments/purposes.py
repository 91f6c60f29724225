"""Why a game is played, and what follows from that: the one seam for activities.

An app's `purposes` module is imported at start-up, and registers its subclasses of `Purpose`.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, TypeVar

from django.db.models import Model
from django.utils.translation import gettext as _

from classroom.people.models import Class, Student, User
from games.tables import play
from games.tables.host import Access, Unavailable
from games.tables.models import Answer, GameSession, Seat
from games.tables.options import complete_options, practice_in

from .models import Assignment, ClassGame
from .models.class_game import PURPOSES
from .opening import Options, Plan, plan_alone
from .standings import standing

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_Subclass = TypeVar("_Subclass", bound=type["Purpose"])


class Purpose:
    """A child's every move asks `hold`, `go_to` and `adapt`: keep them cheap."""

    key: str  # stored with each game, in at most ten characters
    label: "StrOrPromise"
    # Where leaving goes, and what to call that if it is not home.
    leave_to = "assignments:home"
    leave_label: "StrOrPromise" = ""
    # The coach keeps quiet about better solutions.
    keeps_solutions = False
    can_count = True
    # It takes children from what they were doing, and they go back there when it ends.
    interrupts = False
    # Templates for the child's home, the teacher's Play tab and the live board.
    home_tile = ""
    lesson_card = ""
    board_button = ""
    # A template for what comes after a game, where that is part of something longer.
    onward = ""
    # Its tile leads back to an unfinished game, so Home does not list that too.
    tile_resumes = False
    # What it stores about a child, in the form of `reports.student_data.SECTIONS`.
    student_data: Mapping[str, tuple[type[Model], str, tuple[str, ...]]] = {}

    def hold(self, student: Student, table: GameSession) -> str:
        """Why the child cannot move now, if so."""
        if student.school_class.paused:
            return _("Games are paused. Look at your teacher.")
        return ""

    def go_to(self, student: Student, table: GameSession) -> str:
        """Where the child should be instead, if anywhere."""
        return ""

    def adapt(self, access: Access, student: Student, table: GameSession) -> Access:
        """The last word on what the child sees at the table."""
        return access

    def note_answers(self, student: Student, answers: Sequence[Answer]) -> None:
        """Called in the transaction that stores them."""

    def teacher_leaves_to(self, table: GameSession) -> str:
        """The name of a route that takes the class's id."""
        return "reports:class" if table.is_over else "live_class:board"

    def offers_another(self, student: Student, table: GameSession) -> bool:
        """After a move to another class, an old lesson's game can be finished but not repeated."""
        return table.class_game.school_class_id == student.school_class_id

    def another(self, table: GameSession, player: User, *, together: bool) -> Plan:
        """What "Play again" starts. If `together`, it keeps seats for the same classmates."""
        own_class = table.class_game.school_class
        school_class = player.student.school_class if player.is_student else own_class
        if school_class is None:
            raise Unavailable(_("That game is not open now."))
        seats = _same_seats(table, player, together=together and school_class == own_class)
        return Plan(school_class, self.key, table.game, table.options, seats)

    def game_to_resume(self, player: User, plan: Plan) -> GameSession | None:
        """A player keeps one game open: the same choice resumes it, and another ends it."""
        for table in _own_games(player, plan):
            if _fits(table, plan):
                return table
            play.end_table(table)
        return None

    def running_since(self, school_class: Class) -> datetime | None:
        """For one that `interrupts`: when it took the class, if it has it now."""
        return None

    def note_pause(self, school_class: Class, *, paused: bool) -> None:
        """Called with the class locked."""

    def dismiss(self, school_class: Class) -> None:
        """The lesson is over, or something else is about to take the whole class."""


def register(purpose: _Subclass) -> _Subclass:
    PURPOSES[purpose.key] = purpose()
    return purpose


@register
class _Assigned(Purpose):
    key, label = ClassGame.Purpose.ASSIGNED.value, ClassGame.Purpose.ASSIGNED.label

    def hold(self, student: Student, table: GameSession) -> str:
        if paused := super().hold(student, table):
            return paused
        closed = not table.is_over and self._is_closed(student, table)
        return _("Your teacher closed this game.") if closed else ""

    def offers_another(self, student: Student, table: GameSession) -> bool:
        return super().offers_another(student, table) and not self._is_closed(student, table)

    def another(self, table: GameSession, player: User, *, together: bool) -> Plan:
        assignment = _assignment_of(table, player.pk)
        if assignment is None:
            raise Unavailable(_("That game is not open now."))
        if together and assignment.allows_classmates:
            return Plan.assigned(assignment, _same_seats(table, player, together=True))
        had_guest = any(seat.kind == Seat.Kind.GUEST for seat in table.seating)
        return plan_alone(assignment, player, guest=had_guest and assignment.allows_classmates)

    def game_to_resume(self, player: User, plan: Plan) -> GameSession | None:
        assert plan.assignment, "an assigned plan names its assignment"
        return assigned_game_to_resume(plan.assignment, player.student)

    def _is_closed(self, student: Student, table: GameSession) -> bool:
        assignment = _assignment_of(table, student.pk)
        return assignment is not None and assignment.is_closed_to(student)


@register
class _Free(Purpose):
    key, label = ClassGame.Purpose.FREE.value, ClassGame.Purpose.FREE.label

    def offers_another(self, student: Student, table: GameSession) -> bool:
        return True

    def another(self, table: GameSession, player: User, *, together: bool) -> Plan:
        plan = super().another(table, player, together=together)
        if game_in_the_way(player, plan):
            raise Unavailable(_("You have another game going. Find it on Home."))
        return plan


@register
class _Trial(Purpose):
    key, label = ClassGame.Purpose.TRIAL.value, ClassGame.Purpose.TRIAL.label

    def teacher_leaves_to(self, table: GameSession) -> str:
        return "assignments:list"


def game_in_the_way(player: User, plan: Plan) -> GameSession | None:
    """The player's open game that starting this one would end."""
    return next((table for table in _own_games(player, plan) if not _fits(table, plan)), None)


def assigned_game_to_resume(assignment: Assignment, student: Student) -> GameSession | None:
    """A child has one open game for each assignment."""
    so_far = standing(assignment, student)
    if not so_far.playable:
        raise Unavailable(_("That game is not open now."))
    return GameSession.objects.get(pk=so_far.open_table_id) if so_far.open_table_id else None


def _assignment_of(table: GameSession, player_id: int) -> Assignment | None:
    seat = table.seat_of(player_id)
    return seat.assignment if seat else None


def _same_seats(table: GameSession, player: User, *, together: bool) -> list[Seat]:
    def again(seat: Seat) -> Seat:
        if seat.player_id == player.pk:
            return Seat(kind=Seat.Kind.PERSON, player=player, strength=seat.strength)
        kind = Seat.Kind.GUEST if seat.kind == Seat.Kind.GUEST else Seat.Kind.COMPUTER
        kind = Seat.Kind.OPEN if seat.player_id and together else kind
        return Seat(kind=kind, strength=seat.strength, character=seat.character)

    seats = [again(seat) for seat in table.seating]
    # An assignment's plan deals for what is assigned now, which the teacher may have changed.
    if _assignment_of(table, player.pk) is None:
        for seat, before in zip(seats, table.seating, strict=True):
            if before.player_id in (None, player.pk):
                seat.practice = before.practice
    return seats


def _own_games(player: User, plan: Plan) -> list[GameSession]:
    unfinished = GameSession.objects.filter(
        seats__player=player, status__in=GameSession.UNFINISHED, class_game__purpose=plan.purpose
    )
    return [table for table in unfinished if not table.is_shared]


def _fits(table: GameSession, plan: Plan) -> bool:
    wanted = _terms(plan.game, plan.options, plan.seats)
    return _terms(table.game, table.options, table.seating) == wanted


def _terms(game: str, options: Options, seats: Sequence[Seat]) -> object:
    complete = complete_options(game, options)
    common = practice_in(game, complete)
    return game, complete, [(seat.kind, seat.strength, seat.practice or common) for seat in seats]
