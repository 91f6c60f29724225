from typing import ClassVar

from msgspec import Struct

from ..answers import Feedback
from ..notation import PLAIN, Notation
from ..skills import SKILLS, Problem
from .stakes import TakesPrize, stars
from .state import HELD, Options, Phase, Play, Prize, State


class Shown(Struct, frozen=True):
    """One seat's part in a round that is settled. It tells no wrong answer."""

    problem: Problem
    suit: str
    right: bool
    stars: int


class View(Struct, frozen=True):
    notation: ClassVar[Notation] = PLAIN

    seat: int | None
    options: Options
    phase: Phase  # an onlooker waits until the end
    waiting_on: frozenset[int]
    prizes: tuple[Prize, ...]
    played: tuple[int, ...]  # by seat, how many rounds
    rounds: tuple[tuple[Shown, ...], ...]  # those that are settled, each by seat
    goes_by_place: bool
    hand: tuple[Problem, ...] = ()  # the whole of the viewer's own
    suits: str = ""
    held: tuple[int, ...] = ()
    plays: tuple[Play, ...] = ()
    missed: int | None = None
    feedback: Feedback | None = None

    @property
    def stars(self) -> tuple[int, ...]:
        """By seat. The viewer has the star for a right answer before its round is settled."""
        totals = [sum(shown[seat].stars for shown in self.rounds) for seat in range(2)]
        if self.seat is not None:
            totals[self.seat] += sum(play.right for play in self.plays[len(self.rounds) :])
        return tuple(totals)

    @property
    def keys(self) -> str:
        """What an answer may need beside digits. It goes by skill, and so tells nothing."""
        return "".join(SKILLS[key].keys for key in {problem.skill for problem in self.hand})

    @property
    def round_number(self) -> int:
        done = min(self.played) if self.seat is None else self.played[self.seat]
        return min(done + 1, len(self.prizes))


class Ahead(Struct, frozen=True):
    """A round that the other seat has played and this one has not, and every way it can go."""

    problem: Problem
    suit: str
    right: bool
    if_right: dict[int, tuple[int, int]]  # by card, the stars for this seat and for the other
    if_missed: tuple[int, int]


def view(state: State, seat: int | None, takes_prize: TakesPrize) -> View:
    rounds = []
    for number, plays in enumerate(zip(*(own.plays for own in state.players), strict=False)):
        won = stars(state, takes_prize, number, 0, *plays)
        rounds.append(
            tuple(
                Shown(state.hands[at][play.card], state.suits[at][play.card], play.right, won[at])
                for at, play in enumerate(plays)
            )
        )
    played = tuple(len(player.plays) for player in state.players)
    public = (state.waiting_on, state.prizes, played, tuple(rounds), state.goes_by_place)
    if seat is None:
        return View(None, state.options, Phase.WAIT if state.waiting_on else Phase.OVER, *public)
    me = state.players[seat]
    own = (state.hands[seat], state.suits[seat], state.held(seat), me.plays, me.missed)
    return View(seat, state.options, state.phase(seat), *public, *own, me.attempts.feedback)


def look_ahead(state: State, seat: int, takes_prize: TakesPrize) -> dict[int, Ahead]:
    """By round. It gives the other's cards away, so it is only for a game with the computer."""
    other, own = 1 - seat, state.players[seat].plays
    cards = sorted({*range(len(state.prizes))} - {play.card for play in own})
    ahead = {}
    for number, theirs in list(enumerate(state.players[other].plays))[len(own) :]:
        in_reach = (card for card in cards if card < number + HELD)
        ahead[number] = Ahead(
            state.hands[other][theirs.card],
            state.suits[other][theirs.card],
            theirs.right,
            {
                card: stars(state, takes_prize, number, seat, Play(card, True), theirs)
                for card in in_reach
            },
            stars(state, takes_prize, number, seat, Play(cards[0], False), theirs),
        )
    return ahead
