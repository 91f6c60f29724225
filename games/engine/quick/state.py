from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from ..answers import Attempts
from ..skills import DEFAULT_STEP, STEPS, Practice, Problem

HELD = 3


class Options(Struct, frozen=True, kw_only=True):
    skill: str = "within-10"
    step: Annotated[int, Meta(ge=STEPS[0], le=STEPS[-1])] = DEFAULT_STEP
    focus: str = ""
    rounds: Annotated[int, Meta(ge=HELD, le=30)] = 15

    @property
    def practice(self) -> Practice:
        """What a seat is dealt for, unless it has a skill of its own."""
        return Practice(self.skill, self.step, self.focus)


class Phase(StrEnum):
    """Where one seat has got to."""

    PLAY = auto()
    CORRECT = auto()  # a problem that was missed
    WAIT = auto()  # for the other to finish
    OVER = auto()


class Hands(Struct, frozen=True):
    """All that a game will deal."""

    seats: tuple[tuple[Problem, ...], ...]


class Prize(Struct, frozen=True, array_like=True):
    stars: int
    suit: str


class Play(Struct, frozen=True, array_like=True):
    card: int  # its place in the seat's hand
    right: bool  # at the first try


class Player(Struct, frozen=True, omit_defaults=True):
    attempts: Attempts
    plays: tuple[Play, ...] = ()
    missed: int | None = None  # the card that is being corrected


class State(Struct, frozen=True, dict=True):
    options: Options
    hands: tuple[tuple[Problem, ...], ...]
    suits: tuple[str, ...]  # for each seat, a letter for each card
    prizes: tuple[Prize, ...]
    players: tuple[Player, ...]

    @property
    def waiting_on(self) -> frozenset[int]:
        rounds = len(self.prizes)
        return frozenset(seat for seat, own in enumerate(self.players) if len(own.plays) < rounds)

    @cached_property
    def goes_by_place(self) -> bool:
        """Between different skills, an answer is as high as its place in its own hand."""
        return len({frozenset(problem.skill for problem in hand) for hand in self.hands}) > 1

    def held(self, seat: int) -> tuple[int, ...]:
        played = {play.card for play in self.players[seat].plays}
        return tuple(card for card in range(len(self.prizes)) if card not in played)[:HELD]

    def phase(self, seat: int) -> Phase:
        if seat in self.waiting_on:
            return Phase.PLAY if self.players[seat].missed is None else Phase.CORRECT
        return Phase.WAIT if self.waiting_on else Phase.OVER
