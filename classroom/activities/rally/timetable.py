"""The parts of a rally, and which of them it is in after so many seconds."""

from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

ROUNDS = 3


class Phase(StrEnum):
    READY = "ready"
    PLAY = "play"
    VOTE = "vote"
    REVEAL = "reveal"
    CHEER = "cheer"
    OVER = "over"


SECONDS = {Phase.READY: 12, Phase.PLAY: 110, Phase.VOTE: 18, Phase.REVEAL: 8, Phase.CHEER: 20}

_IN_A_ROUND = (Phase.PLAY, Phase.VOTE, Phase.REVEAL)
_PARTS = [
    (Phase.READY, 1),
    *((phase, number) for number in range(1, ROUNDS + 1) for phase in _IN_A_ROUND),
    (Phase.CHEER, ROUNDS),
]
_ENDS = list(accumulate(SECONDS[phase] for phase, _round in _PARTS))


class Moment(NamedTuple):
    phase: Phase
    round: int
    left: float  # seconds of this phase
    played: float  # seconds of play, in all rounds so far
    revealed: int  # rounds whose card has been turned over

    @property
    def is_decided(self) -> bool:
        return self.revealed == ROUNDS or self.phase is Phase.OVER

    @property
    def milliseconds_left(self) -> int:
        """For a page's timer, which must not come early."""
        return round(1000 * self.left) + 100

    @property
    def share_left(self) -> float:
        return self.left / SECONDS[self.phase]


def moment_at(seconds: float) -> Moment:
    played, revealed = 0.0, 0
    for (phase, number), end in zip(_PARTS, _ENDS, strict=True):
        left = max(end - seconds, 0)
        played += (SECONDS[phase] - left) * (phase is Phase.PLAY)
        revealed += phase is Phase.REVEAL
        if left:
            return Moment(phase, number, left, played, revealed)
    return Moment(Phase.OVER, ROUNDS, 0, played, revealed)
