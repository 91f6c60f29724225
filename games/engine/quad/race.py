"""Quad in a skill: everyone plays their own deals at once, and each deal needs all its cards.

A deal is worth from four to eight cards. A miss is still corrected, but then the deal wins a fifth
of that, and whoever played their own deal of that turn cleanly takes two of the rest.
"""

from fractions import Fraction
from math import ceil
from random import Random
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ..cards import draw_lot
from ..events import Event, TurnEnded
from ..game import Strength, with_seat
from ..marks import AFTER_A_MISS, race_mark
from ..moves import Deal, Finish, Move, Pass, TypeCalculation
from ..refusals import Reason, Refusal
from ..rival import Record
from ..skills import Dealt
from ..solver import most_cards
from . import turns
from .state import Phase, State
from .view import View
from .view import view as view_of_turns

_WORTHS = range(4, 9)
_DROPPED = 2  # cards
_AIMS = {Strength.EASY: 0.55, Strength.MEDIUM: 0.8, Strength.HARD: 1.0}


class Race(Struct, frozen=True):
    lanes: tuple[State, ...]  # for each seat, a game of its own
    worths: tuple[tuple[int, ...], ...]  # by seat and turn
    marks: tuple[tuple[Fraction, ...], ...]  # by seat, for each turn that it has played

    @property
    def waiting_on(self) -> frozenset[int]:
        return frozenset(seat for seat, lane in enumerate(self.lanes) if lane.waiting_on)

    def won(self, seat: int, turn: int) -> int:
        return round(self.marks[seat][turn] * self.worths[seat][turn])

    def picked_up(self, seat: int, turn: int) -> int:
        """What others dropped in this turn, so far."""
        dropped = any(marks[turn : turn + 1] == (AFTER_A_MISS,) for marks in self.marks)
        return _DROPPED if dropped and self.marks[seat][turn] == 1 else 0

    def pile(self, seat: int, turns_shown: int) -> int:
        played = range(min(turns_shown, len(self.marks[seat])))
        return sum(self.won(seat, turn) + self.picked_up(seat, turn) for turn in played)


def start(opening: State, seed: str) -> Race:
    assert opening.dealt
    alone = replace(opening, dealer=0, players=opening.players[:1])
    lanes = (replace(alone, dealt=Dealt((deals,))) for deals in opening.dealt.seats)
    seats, numbers = range(len(opening.players)), range(opening.turns_each)
    return Race(
        tuple(turns.deal_turn(lane, 0) for lane in lanes),
        tuple(
            tuple(_WORTHS[draw_lot(len(_WORTHS), seed, f"worth {seat} {n}")] for n in numbers)
            for seat in seats
        ),
        ((),) * len(seats),
    )


def apply(race: Race, seat: int, move: Move) -> tuple[Race, tuple[Event, ...]]:
    """Making the target with every card ends the turn, and deals the next."""
    before = race.lanes[seat]
    lane, events = turns.apply(before, 0, move)
    if lane.phase is Phase.BUILD:
        pieces = lane.players[0].work.pieces(lane.cards(lane.table))
        if [piece.value for piece in pieces] == [lane.target_value]:
            lane, finished = turns.apply(lane, 0, Finish())
            events += finished
    if not (events and isinstance(ended := events[-1], TurnEnded)):
        return replace(race, lanes=with_seat(race.lanes, seat, lane)), events
    if 0 < len(ended.played) < len(ended.cards):
        raise Refusal(Reason.CARDS_LEFT_OVER)
    missed = bool(before.players[0].work.attempts.misses)
    mark = race_mark(solved=bool(ended.played), missed=missed, hint_stage=ended.hint_stage)
    # After a pass the child is shown a way, and asks for the next deal when they have seen it.
    if ended.played and lane.phase is Phase.DEAL:
        lane = turns.deal_turn(lane, 0)
    marks = with_seat(race.marks, seat, (*race.marks[seat], mark))
    race = replace(race, lanes=with_seat(race.lanes, seat, lane), marks=marks)
    return race, (*events[:-1], replace(ended, mark=mark))


def view(race: Race, seat: int | None) -> View:
    """Others' cards count only as far as the viewer has come. An onlooker sees the last to play."""
    played = [len(marks) for marks in race.marks]
    shown = played.index(min(played)) if seat is None else seat
    own = view_of_turns(race.lanes[shown], None if seat is None else 0)
    turn = played[shown]
    recaps = tuple(
        replace(
            recap,
            seat=shown,
            review=recap.review and replace(recap.review, mark=race.marks[shown][-1]),
            won=race.won(shown, turn - 1),
            picked_up=race.picked_up(shown, turn - 1),
        )
        for recap in own.recaps
    )
    return replace(
        own,
        seat=seat,
        waiting_on=race.waiting_on,
        player=None if own.player is None else shown,
        dealer=None,
        win_piles=tuple(race.pile(number, turn) for number in range(len(played))),
        recaps=recaps,
        worth=race.worths[shown][min(turn, own.turns_each - 1)],
        has_missed=seat is not None and bool(race.lanes[seat].players[0].work.attempts.misses),
    )


def choose_move(view: View, strength: Strength, rng: Random) -> Move:
    return _move(view, _AIMS[strength], rng)


def matched_move(view: View, record: Record, rng: Random) -> Move:
    usual = fmean(play.mark for play in record.plays) if record.plays else None
    return _move(view, record.aim(usual), rng)


def _move(view: View, aim: float, rng: Random) -> Move:
    """It plays cleanly, slips first or passes, in the shares that make `aim` its usual mark."""
    if view.target is None:
        return Deal()
    values = [card.value for card in view.table]
    solution = most_cards(values, view.target, view.options.arithmetic)
    luck, least = rng.random(), float(AFTER_A_MISS)
    if solution is None or luck * least > aim:
        return Pass()
    if view.has_missed or luck < (aim - least) / (1 - least):
        return TypeCalculation(solution.expression)
    return TypeCalculation(f"{solution.expression} = {ceil(abs(solution.value)) + 3}")
