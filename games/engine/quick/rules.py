from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from ..answers import Attempts
from ..cards import SUITS, draw_lot, shuffled
from ..events import Event, TurnEnded
from ..game import SeatResult, Strength, check_seat_count, check_turn, most_points_win, with_seat
from ..moves import Move, PlayProblem, SkipProblem
from ..refusals import Reason, Refusal
from ..resolving import resolve_problem
from ..rival import Record
from ..skills import SKILLS, Practice, Problem, draw, hand_of
from ..storage import StateFormat
from . import computer, stakes
from .state import HELD, Hands, Options, Play, Player, Prize, State
from .view import Ahead, View, look_ahead, view

_FORMAT = StateFormat(State)
_PRIZES = (1, 2, 3)
_HELD_FOR = 3  # rounds, as a rule
_TRIES_FOR_ANOTHER = 8


class _QuickGame:
    key: str
    title: str
    seat_counts = range(2, 3)
    options_type = Options
    dealt_type = Hands
    skill_for_each_seat = True

    _takes_prize: stakes.TakesPrize
    _appeal: computer.Appeal
    dump = staticmethod(_FORMAT.dump)
    load = staticmethod(_FORMAT.load)

    def start(self, seats: int, options: Options, seed: str) -> State:
        return self.start_dealt(self.deal([options.practice] * seats, options, seed), options, seed)

    def deal(self, practices: Sequence[Practice], options: Options, seed: str) -> Hands:
        """Beside a hand that was chosen for one player, the other is dealt problems like them."""
        check_seat_count(self, len(practices))
        chosen = next((practice.problems for practice in practices if practice.problems), ())
        hands = []
        for seat, practice in enumerate(practices):
            rng = Random(f"{seed}/{seat}")
            if practice.problems:
                hand = practice.problems
            elif chosen:
                # Unlike any that the child may be holding when it is played.
                held = (chosen[max(n - _HELD_FOR, 0) : n + HELD] for n in range(len(chosen)))
                hand = tuple(
                    _like_but_none_of(like, set(map(_family, near)), rng)
                    for like, near in zip(chosen, held, strict=True)
                )
            else:
                hand = hand_of(practice, options.rounds, rng)
            put = (self._put(problem, as_chosen=bool(chosen)) for problem in hand)
            hands.append(tuple(put)[: options.rounds])
        return Hands(tuple(hands))

    def _put(self, problem: Problem, *, as_chosen: bool) -> Problem:
        return problem

    def start_dealt(self, dealt: Hands, options: Options, seed: str) -> State:
        rounds = range(min(map(len, dealt.seats)))

        def suit(purpose: str) -> str:
            return SUITS[draw_lot(len(SUITS), seed, purpose)]

        sizes = shuffled((f"{_PRIZES[n % len(_PRIZES)]}{n}" for n in rounds), seed, "prizes")
        return State(
            options=options,
            hands=dealt.seats,
            suits=tuple("".join(suit(f"{seat} {n}") for n in rounds) for seat in range(2)),
            prizes=tuple(Prize(int(sizes[n][0]), suit(f"prize {n}")) for n in rounds),
            players=(Player(Attempts(turn=1)),) * 2,
        )

    def waiting_on(self, state: State) -> frozenset[int]:
        return state.waiting_on

    def resolve(self, state: State, seat: int, move: Move) -> Move:
        check_turn(seat, state.waiting_on)
        if not isinstance(move, PlayProblem | SkipProblem):
            raise Refusal(Reason.NOT_NOW)
        missed = state.players[seat].missed
        if move.card not in (state.held(seat) if missed is None else [missed]):
            raise Refusal(Reason.NO_SUCH_CARD)
        if isinstance(move, PlayProblem) and move.meaning is None:
            return resolve_problem(move, state.hands[seat][move.card])
        return move

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, tuple[Event, ...]]:
        move, player = self.resolve(state, seat, move), state.players[seat]
        assert isinstance(move, PlayProblem | SkipProblem)
        problem = state.hands[seat][move.card]
        given = move.meaning if isinstance(move, PlayProblem) else None
        attempts, answered = player.attempts.check_problem(problem, given)
        if answered.correct and self._is_in_sight(state, seat, problem):
            answered = replace(answered, given_away=True)
        events: tuple[Event, ...] = (answered,)
        if answered.correct or given is None:
            play = Play(move.card, answered.correct and player.missed is None)
            player = Player(attempts.next_turn(), (*player.plays, play))
            events += (TurnEnded(attempts.turn, (), ()),)
        else:
            player = Player(attempts, player.plays, missed=move.card)
        return replace(state, players=with_seat(state.players, seat, player)), events

    def _is_in_sight(self, state: State, seat: int, problem: Problem) -> bool:
        return False

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat, self._takes_prize)

    def look_ahead(self, state: State, seat: int) -> dict[int, Ahead]:
        return look_ahead(state, seat, self._takes_prize)

    def turns_each(self, state: State) -> int:
        return len(state.prizes)

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        return None if state.waiting_on else most_points_win(self.view(state, None).stars)

    def computer_move(self, view: View, strength: Strength, rng: Random) -> Move:
        return computer.choose_move(view, strength, rng, self._appeal)

    def matched_move(self, view: View, record: Record, rng: Random) -> Move:
        return computer.matched_move(view, record, rng, self._appeal)


class War(_QuickGame):
    key = "war"
    title = "War"
    _takes_prize = staticmethod(stakes.is_higher)
    _appeal = staticmethod(computer.by_height)

    def _is_in_sight(self, state: State, seat: int, problem: Problem) -> bool:
        """Whether the other's cards for this round, which lie face up, show this answer."""
        other, number = 1 - seat, len(state.players[seat].plays)
        shown = state.players[other].plays[number : number + 1]
        return any(
            play.right and _family(state.hands[other][play.card]) == _family(problem)
            for play in shown
        )


class Salute(_QuickGame):
    key = "salute"
    title = "Salute"
    _takes_prize = staticmethod(stakes.follows_suit)
    _appeal = staticmethod(computer.by_suit)

    def _put(self, problem: Problem, *, as_chosen: bool) -> Problem:
        """A problem that hides no card is the captain's, who sees both and names the result.

        Hiding a card of a sum makes it a subtraction, which is not done to one that was chosen.
        """
        skill = SKILLS[problem.skill]
        is_plain = bool(skill.facts) or not (skill.needs_more_than_sums or skill.signed)
        return problem.with_blank(
            forwards_too=is_plain and "%" not in problem.text and not as_chosen
        )


def _family(problem: Problem) -> object:
    return problem.fact.forwards if problem.fact else (problem.form, problem.text)


def _like_but_none_of(like: Problem, families: Collection[object], rng: Random) -> Problem:
    drawn = (draw(like.skill, like.step, rng) for _try in range(_TRIES_FOR_ANOTHER))
    return next((problem for problem in drawn if _family(problem) not in families), like)
