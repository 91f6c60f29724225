"""The only code that writes game state.

A change is worked out in memory, computer replies and all, before the database is locked. It is
saved only if the table is still at the revision that it started from, and is otherwise redone.
"""

import secrets
from collections.abc import Callable, Sequence
from itertools import takewhile

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from games import live
from games.engine.arithmetic import Value
from games.engine.moves import Move as EngineMove
from games.engine.refusals import Reason, Refusal
from games.engine.storage import to_data

from . import dealing, packing, prepared
from .draft import Draft, Timing
from .host import Unavailable, host
from .locks import lock_games
from .models import GameSession, Seat, Turn
from .news import headlines
from .options import complete_options

Status = GameSession.Status
TimedMove = tuple[EngineMove, Timing]

# Each retry means that another seat's change was saved, so a table of six needs few.
_TRIES = 12
# Ten times what the longest game needs. It bounds what one seat can make the site store.
MOVES_PER_SEAT = 2000


class AlreadySaved(Exception):
    """The same move was sent again, by a double tap or after a lost reply."""


def set_up(
    game: str,
    options: Struct | dict[str, object],
    seats: Sequence[Seat],
    *,
    seed: str = "",
    deal: tuple[Sequence[Value], Value] | None = None,
    rematch_of: GameSession | None = None,
) -> Draft:
    """Deal a game for these unsaved seats, in memory. Play begins once none of them is open.

    `deal` gives the cards and target of a single turn for a single seat. Where the options name
    a skill, and the game allows it, a seat may bring a `practice` of its own.
    """
    table = GameSession(
        game=game,
        options=complete_options(game, options),
        seed=seed or secrets.token_hex(16),
        deal=deal and to_data({"cards": list(deal[0]), "target": deal[1]}),
        status=Status.WAITING,
        rematch_of=rematch_of,
    )
    table.seating = list(seats)
    for number, seat in enumerate(seats):
        seat.table, seat.number = table, number
        seat.practice = dealing.practice_at(table, seat.practice)
    dealing.deal(table)
    table.state = table.engine.dump(table.position)
    table.turns_each = table.engine.turns_each(table.position)
    draft = Draft(table)
    draft.settle()
    return draft


@transaction.atomic
def save_new(draft: Draft) -> GameSession:
    draft.table.save()
    Seat.objects.bulk_create(draft.table.seating)
    draft.save_records()
    return draft.table


def make_moves(
    table: GameSession, seat_number: int, move_count: int, moves: Sequence[TimedMove]
) -> None:
    """Play these in order, the first of them following `move_count` earlier ones at this seat.

    Any that were saved before are passed over. It raises `AlreadySaved` if that is all of them,
    and `Refusal` or `Unavailable` for one that cannot be made, having saved those before it.
    """
    refused: list[Refusal | Unavailable] = []

    def change(draft: Draft) -> None:
        refused.clear()
        seat = table.seating[seat_number]
        saved = _saved_already(seat, move_count, [move for move, _timing in moves])
        if saved == len(moves):
            raise AlreadySaved
        try:
            for number, (move, timing) in enumerate(moves[saved:], move_count + saved):
                _check_may_move(seat, number)
                draft.apply(seat, move, timing)
        except (Refusal, Unavailable) as error:
            refused.append(error)

    _change(table, change)
    if refused:
        raise refused[0]


def _saved_already(seat: Seat, move_count: int, moves: Sequence[EngineMove]) -> int:
    """How many of these, from the first on, are the stored moves that follow `move_count`."""
    if move_count >= seat.move_count:
        return 0
    stored = [row for row in packing.moves_at([seat]) if row.number > move_count]
    # As the page posted them, without what the server resolved them to.
    sent = ({name: data for name, data in row.data.items() if name != "meaning"} for row in stored)
    pairs = zip(sent, map(to_data, moves), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _check_may_move(seat: Seat, move_count: int) -> None:
    if seat.table.is_over:
        raise Refusal(Reason.GAME_OVER)
    if seat.table.status == Status.WAITING or seat.played_by_computer:
        raise Refusal(Reason.NOT_YOUR_TURN)
    if move_count != seat.move_count:
        raise Unavailable(_("That page was out of date. Here is your game now."))
    if seat.move_count >= MOVES_PER_SEAT:
        raise Unavailable(_("This game has had too many moves. Ask your teacher to end it."))
    if seat.waits_for_the_child:
        raise Refusal(Reason.NOT_YOUR_TURN)


def sit(table: GameSession, newcomer: Seat) -> None:
    """Put the newcomer's player, assignment and any skill into the first open seat.

    Raises `Unavailable` if none is left, unless they are seated already.
    """

    def change(draft: Draft) -> None:
        if any(seat.player_id == newcomer.player_id for seat in table.seating):
            return
        for gone in [seat for seat in table.seating if seat.has_stopped_waiting]:
            _vacate(draft, gone)
        seat = next((seat for seat in table.seating if seat.kind == Seat.Kind.OPEN), None)
        if seat is None or table.is_over:
            raise Unavailable(_("That table is full. Pick another one."))
        draft.edit(seat, kind=Seat.Kind.PERSON, player=newcomer.player)
        if newcomer.practice:
            draft.set_practice(seat, newcomer.practice)
        draft.edit(seat, assignment=newcomer.assignment, active_at=timezone.now(), left_at=None)

    _change(table, change)


def stand_up(table: GameSession, seat_number: int) -> None:
    """Leave a table that has not started. The last person out ends it."""

    def change(draft: Draft) -> None:
        if table.status != Status.WAITING:
            raise Unavailable(_("The game has already started."))
        _vacate(draft, table.seating[seat_number])
        if not any(seat.player_id for seat in table.seating):
            draft.end(Status.ENDED)

    _change(table, change)


def _vacate(draft: Draft, seat: Seat) -> None:
    draft.edit(seat, kind=Seat.Kind.OPEN, player=None, assignment=None)
    draft.set_practice(seat, None)


def start_now(table: GameSession, *, asked_by: int | None = None) -> None:
    """Give the computer every open seat, and any whose player has left the others waiting."""

    def change(draft: Draft) -> None:
        people = [seat for seat in table.seating if seat.player_id]
        gone = [seat for seat in people if seat.has_stopped_waiting and seat.player_id != asked_by]
        for seat in gone if gone != people else ():
            _vacate(draft, seat)
        for seat in table.seating:
            if seat.kind == Seat.Kind.OPEN:
                draft.edit(seat, kind=Seat.Kind.COMPUTER)
        if table.status == Status.WAITING and (seed := host().seed(table)):
            table.seed = seed
            draft.deal_again()

    _change(table, change)


def hand_over(table: GameSession, seat_number: int, *, only_if_idle: bool = True) -> None:
    """Let a computer stand in at a person's seat, until they take it back."""

    def change(draft: Draft) -> None:
        seat = table.seating[seat_number]
        others = [other for other in table.seating if other.player_id and other is not seat]
        if seat.played_by_computer:
            return
        if table.status != Status.PLAYING or seat.kind != Seat.Kind.PERSON:
            raise Refusal(Reason.NOT_NOW)
        if all(other.stand_in for other in others):
            raise Unavailable(_("Nobody else is playing here, so the game can wait."))
        if only_if_idle and not seat.is_idle:
            raise Unavailable(_("%(name)s is still working.") % {"name": seat.name})
        draft.edit(seat, stand_in=True)

    _change(table, change)


def take_back(table: GameSession, seat_number: int) -> None:
    def change(draft: Draft) -> None:
        seat = table.seating[seat_number]
        if seat.stand_in and not table.is_over:
            draft.edit(seat, stand_in=False, active_at=timezone.now(), left_at=None)

    _change(table, change)


def end_table(table: GameSession) -> None:
    """Stop a game where it is. It still counts for whoever had played enough of it."""

    def change(draft: Draft) -> None:
        if not table.is_over:
            draft.end(Status.ENDED)

    _change(table, change)


def forget(player: AbstractBaseUser) -> None:
    """Erase a player's work. A game shared with someone else keeps an anonymous seat."""
    tables = GameSession.objects.filter(seats__player=player.pk)
    others = Seat.objects.filter(player__isnull=False).exclude(player=player.pk)
    with transaction.atomic():
        # Or two partners who are erased at once would each leave the game to the other.
        lock_games(tables)
        GameSession.objects.filter(pk__in=tables.exclude(seats__in=others)).delete()
        packing.erase_answers(list(Seat.objects.filter(player=player.pk)))
        Turn.objects.filter(seat__player=player.pk).delete()
        for table in tables:
            _change(table, lambda draft: draft.anonymize(player.pk))


def _change(table: GameSession, change: Callable[[Draft], None]) -> None:
    for _try in range(_TRIES):
        draft, headlines_before = Draft(table), headlines(table)
        change(draft)
        if not draft.edited:
            return
        draft.settle()
        topics = [table.topic, *draft.changed_topics()]
        if headlines(table) != headlines_before:
            topics += host().topics(table)
        with transaction.atomic():
            if _save_table(table, redealt=draft.redealt):
                draft.save_seats()
                draft.save_records()
                live.touch(*topics)
                _raise_revisions_in_memory(table, topics)
                return
        table.reload()
    raise Unavailable(_("The table is busy. Please try that again."))


def _raise_revisions_in_memory(table: GameSession, touched: list[str]) -> None:
    """Match what the save did to the stored revisions, so that the reply need not read them."""
    for seat in table.seating:
        if seat.table_revision is not None:
            seat.table_revision = table.revision
            seat.topic_revision = (seat.topic_revision or 0) + (seat.topic in touched)


def _save_table(table: GameSession, *, redealt: bool) -> bool:
    """False if another change was saved first."""
    table.revision += 1
    fields = ["revision", "state", "status", "finished_at", *(("seed", "dealt") if redealt else ())]
    return prepared.update(table, fields, revision=table.revision - 1)
