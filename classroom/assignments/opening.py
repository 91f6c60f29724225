"""Opening games for a class. What cannot be done raises `Unavailable`, worded for the child.

Whoever asks for a game goes through `sit_down`, and every table is made by `open_game`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Self

from django.db import models, transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from classroom.people.models import Class, Student, User
from games import live
from games.engine.arithmetic import Value
from games.tables import play, presence
from games.tables.draft import Draft
from games.tables.host import Unavailable
from games.tables.locks import lock_row, lock_rows
from games.tables.models import GameSession, Seat
from games.tables.prepared import Lookup

from .models import Assignment, ClassGame
from .models.class_game import PURPOSES

Options = Struct | dict[str, object]

GAMES_PER_HOUR = 120


@dataclass(frozen=True)
class Plan:
    """A game that someone has asked for. Its seats are unsaved, and may each have a `practice`."""

    school_class: Class
    purpose: str
    game: str
    options: Options
    seats: Sequence[Seat]
    assignment: Assignment | None = None

    @classmethod
    def assigned(cls, assignment: Assignment, seats: Sequence[Seat]) -> Self:
        _assign(seats, {seat.player_id: assignment for seat in seats if seat.player_id})
        terms = (ClassGame.Purpose.ASSIGNED, assignment.game, assignment.options)
        return cls(assignment.school_class, *terms, seats, assignment)

    @property
    def waits_for_others(self) -> bool:
        return any(seat.kind == Seat.Kind.OPEN for seat in self.seats)

    def seat_of(self, player: User) -> Seat:
        """With the player's skill and assignment, to bring to a table that they join instead."""
        return next(seat for seat in self.seats if seat.player_id == player.pk)

    def open(self, *, seed: str = "", rematch_of: GameSession | None = None) -> GameSession:
        return open_game(**vars(self), seed=seed, rematch_of=rematch_of)


def sit_down(
    player: User, plan: Plan, join: Callable[[], GameSession | None] | None = None
) -> GameSession:
    """Resume the player's game, or else `join` a classmate's table, or else open the plan's."""
    # Dealing is slow, so do it before locking, unless joining or "Same shuffles" may change it.
    ready = None if join or plan.assignment else play.set_up(plan.game, plan.options, plan.seats)
    return _sit_down(player, plan, join, ready)


@transaction.atomic
def _sit_down(
    player: User, plan: Plan, join: Callable[[], GameSession | None] | None, ready: Draft | None
) -> GameSession:
    if not player.is_student:  # A child's own lock already keeps their class from being deleted.
        plan.school_class.lock()
    if plan.assignment:
        try:
            plan.assignment.lock()
        except Http404:
            raise Unavailable(_("That game is not open now.")) from None
    lock_row(player.student if player.is_student else player)
    table = PURPOSES[plan.purpose].game_to_resume(player, plan)
    if table is None:
        if player.is_student:
            check_may_start(player.student)
        table = (join and join()) or open_game(**vars(plan), ready=ready)
    if any(seat.is_present != (seat.table_id == table.pk) for seat in unfinished_seats(player.pk)):
        presence.arrive([player.pk], table.pk)
    return table


def open_game(
    school_class: Class,
    purpose: str,
    game: str,
    options: Options,
    seats: Sequence[Seat],
    *,
    assignment: Assignment | None = None,
    talk: models.Model | None = None,
    seed: str = "",
    deal: tuple[Sequence[Value], Value] | None = None,
    rematch_of: GameSession | None = None,
    ready: Draft | None = None,
) -> GameSession:
    """It checks nothing about the players: call it through `sit_down`, or after `lock`."""
    with transaction.atomic():
        seed = seed or next_shuffle(seats)
        table = play.save_new(
            ready or play.set_up(game, options, seats, seed=seed, deal=deal, rematch_of=rematch_of)
        )
        ClassGame.objects.create(
            table=table,
            school_class=school_class,
            assignment=assignment,
            talk_id=talk.pk if talk else None,
            purpose=purpose,
        )
        if not table.is_routine:
            live.touch(school_class.activity_topic)
    return table


def open_assigned(
    assignment: Assignment,
    seats: Sequence[Seat],
    *,
    seed: str = "",
    rematch_of: GameSession | None = None,
) -> GameSession:
    return Plan.assigned(assignment, seats).open(seed=seed, rematch_of=rematch_of)


def open_together(players: Mapping[User, Assignment], seat_count: int) -> GameSession:
    """A table where each child plays their own assignment. The first child's gives the rules."""
    first = next(iter(players.values()))
    seats = seats_for(players, seat_count, first.computer_strength)
    plan = Plan.assigned(first, seats)
    _assign(seats, {player.pk: assignment for player, assignment in players.items()})
    return plan.open()


def _assign(seats: Sequence[Seat], assignments: Mapping[int, Assignment]) -> None:
    """Give each child their assignment and its skill. Other seats have the first child's skill."""
    for seat in seats:
        seat.assignment = assignments.get(seat.player_id or 0)
    practices = {
        player_id: assignment.practice_for(player_id)
        for player_id, assignment in assignments.items()
        if assignment.has_a_skill_for_each_seat
    }
    if practices:
        first = next(iter(practices.values()))
        for seat in seats:
            seat.practice = practices.get(seat.player_id or 0, first)


def start(assignment: Assignment, student: Student, *, guest: bool = False) -> GameSession:
    """Resume the child's game, or begin one against the computer or a guest on their device."""
    if guest and not assignment.allows_classmates:
        raise Unavailable(_("This one is against the computer."))
    return sit_down(student.user, plan_alone(assignment, student.user, guest=guest))


def start_unassigned(
    school_class: Class, purpose: str, game: str, options: Options, seats: Sequence[Seat]
) -> GameSession:
    """Begin a game for the one signed-in player in `seats`, such as free play or a trial."""
    (player,) = [seat.player for seat in seats if seat.player]
    return sit_down(player, Plan(school_class, purpose, game, options, seats))


def plan_alone(assignment: Assignment, player: User, *, guest: bool = False) -> Plan:
    seats = seats_for([player], assignment.seats, assignment.computer_strength)
    if guest:
        seats[1].kind = Seat.Kind.GUEST
    return Plan.assigned(assignment, seats)


def seats_for(
    players: Iterable[User], count: int, strength: str, *, others: str = Seat.Kind.COMPUTER
) -> list[Seat]:
    """Unsaved seats: these players first, and the rest of the kind `others`."""
    seats = [Seat(kind=Seat.Kind.PERSON, player=player, strength=strength) for player in players]
    rest = [Seat(kind=others, strength=strength) for _seat in range(count - len(seats))]
    if rest and seats and (first := seats[0].player) and first.is_student:
        rest[-1].character = first.student.opponent
    return seats + rest


def lock(students: Iterable[Student]) -> None:
    """Until this transaction ends, nothing else can give these children a game."""
    lock_rows(Student.objects.filter(pk__in=[student.pk for student in students]))


def unfinished_seats(player_id: int) -> list[Seat]:
    """Oldest first, each with its table and that table's `class_game`."""
    return _unfinished.all(player_id)


@Lookup
def _unfinished(player_id: int) -> models.QuerySet[Seat]:
    seats = Seat.objects.unfinished().filter(player=player_id, table__class_game__isnull=False)
    return seats.select_related("table__class_game").order_by("table_id")


def check_not_paused(student: Student) -> None:
    if student.school_class.paused:
        raise Unavailable(_("Games are paused. Look at your teacher."))


def check_may_start(student: Student) -> None:
    check_not_paused(student)
    an_hour_ago = timezone.now() - timedelta(hours=1)
    seat = _nth_last_seat(GAMES_PER_HOUR).first(student.pk)
    if seat and seat.table.created_at > an_hour_ago:
        raise Unavailable(_("That is a lot of games! Take a break, then try again."))


@cache
def _nth_last_seat(number: int) -> Lookup[[int], Seat]:
    """A count of the last hour's games would read every game of the year."""
    seats = Seat.objects.select_related("table").only("table__created_at").order_by("-table_id")
    return Lookup(lambda player_id: seats.filter(player=player_id)[number - 1 : number])


def next_shuffle(seats: Sequence[Seat]) -> str:
    """The seed that "Same shuffles" gives a child who is alone with the computer, or else "".

    Every game begun uses up a shuffle, even one that was ended or set aside.
    """
    child, *others = [seat for seat in seats if seat.kind != Seat.Kind.COMPUTER]
    if others or not (child.assignment and (seed := child.assignment.shuffle_seed)):
        return ""
    used = Seat.objects.filter(player=child.player_id, table__seed__startswith=seed)
    return f"{seed}:{used.count() + 1}"
