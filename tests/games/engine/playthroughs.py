"""Whole games played at random, for checking what must hold of every game in every state."""

from itertools import product
from random import Random
from typing import NamedTuple

from msgspec import inspect
from msgspec.structs import replace

from games.engine.answers import solve
from games.engine.arithmetic import calculate
from games.engine.game import Strength
from games.engine.moves import (
    AskHint,
    Finish,
    GiveAnswer,
    Pass,
    PickSide,
    PlayProblem,
    Side,
    SkipProblem,
    TakeCard,
    TakeStep,
    TypeCalculation,
    Undo,
)
from games.engine.options import SKILL_OPTIONS
from games.engine.refusals import Refusal


class Played(NamedTuple):
    before: object
    seat: int
    move: object
    after: object
    events: tuple


def option_matrix(game):
    """Every combination of the printed game's options, with each number at both of its bounds."""
    fields = inspect.type_info(game.options_type).fields
    fields = [field for field in fields if field.name not in SKILL_OPTIONS]
    names = [field.name for field in fields]
    return [
        game.options_type(**dict(zip(names, values, strict=True)))
        for values in product(*(_values(field.type) for field in fields))
    ]


def _values(kind):
    match kind:
        case inspect.BoolType():
            return [False, True]
        case inspect.EnumType():
            return list(kind.cls)
        case inspect.IntType():
            return [kind.ge, kind.le]
        case inspect.NoneType():
            return [None]
        case inspect.UnionType():
            return [value for each in kind.types for value in _values(each)]
    raise TypeError(f"No values are known for {kind}.")


def covering_setups(game):
    """A few (seats, options), in which any two choices of seats or option occur together."""
    setups = list(product(game.seat_counts, option_matrix(game)))
    Random(0).shuffle(setups)
    pairs = [_pairs(*setup) for setup in setups]
    wanted = set().union(*pairs)
    chosen = []
    while wanted:
        best = max(range(len(setups)), key=lambda place: len(pairs[place] & wanted))
        chosen.append(setups[best])
        wanted -= pairs[best]
    return chosen


def _pairs(seats, options):
    choices = [("seats", seats), *((n, getattr(options, n)) for n in options.__struct_fields__)]
    return set(product(choices, choices))


def play_through(game, seats, options, seed):
    """Yield every accepted move of one game, with misses, hints, undo and passes among them."""
    return play_on(game, game.start(seats, options, seed), Random(seed))


def play_on(game, state, rng):
    while waiting := game.waiting_on(state):
        seat = rng.choice(sorted(waiting))
        view = game.view(state, seat)
        move = _childs_move(view, rng) if rng.random() < 0.65 else None
        try:
            applied = move and game.apply(state, seat, move)
        except Refusal:
            continue
        if not applied:
            # The computer is also the stand-in, so none of its moves may be refused here.
            move = game.computer_move(view, rng.choice(list(Strength)), rng)
            applied = game.apply(state, seat, move)
        yield Played(state, seat, move, *applied)
        state = applied[0]


def _childs_move(view, rng):
    """Something that a child might try, which may well be refused."""
    slip = rng.choice([0, 0, 1])
    if question := getattr(view, "question", None):
        return GiveAnswer(str(solve(question) + slip))
    if getattr(view, "held", None):
        card = rng.choice(view.held) if view.missed is None else view.missed
        return rng.choice([PlayProblem(card, str(view.hand[card].value + slip)), SkipProblem(card)])
    if view.phase == "pick_side":
        return PickSide(rng.choice(list(Side)))
    if view.phase != "build":
        return None
    pieces = view.workspace.pieces
    if len(pieces) < 2 or rng.random() < 0.4:
        return rng.choice([AskHint(), AskHint(), Undo(), Finish(), Pass(), TakeCard()])
    left, right = rng.sample(pieces, 2)
    operation = rng.choice(view.options.arithmetic.operations)
    try:
        answer = calculate(left.value, operation, right.value, view.options.arithmetic) + slip
    except Refusal:
        return None
    if rng.random() < 0.6:
        return TakeStep(left.id, operation, right.id, str(answer))
    return TypeCalculation(f"({left.value}) {operation} ({right.value}) = {answer}")


def card_places(game, state):
    """The cards in each place that one can be."""
    match game.key:
        case "thirty-eight":
            return [state.deck, state.discards, *state.reveals, *(p.hand for p in state.players)]
        case "quad":
            return [state.deck, state.table, state.target, *(p.win_pile for p in state.players)]
        case "beat-the-dealer":
            return [state.target, *(cards for p in state.players for cards in (p.hand, p.pile))]
        case "war" | "salute":
            return list(state.hands)
    raise KeyError(game.key)


def reshuffle_hidden(game, state, seat, rng):
    """The same state, but for the cards and the seed that this seat (or None) cannot see."""
    return _RESHUFFLES[game.key](state, seat, rng)


def _reshuffle_thirty_eight(state, seat, rng):
    others = [player for number, player in enumerate(state.players) if number != seat]
    hidden = [*state.deck, *state.discards, *(code for player in others for code in player.hand)]
    swap = _swaps(hidden, rng)
    players = tuple(
        player
        if number == seat
        else replace(player, hand=_swapped(player.hand, swap), committed=swap.get(player.committed))
        for number, player in enumerate(state.players)
    )
    deck, discards = _swapped(state.deck, swap), _swapped(state.discards, swap)
    return replace(state, seed=str(rng.random()), deck=deck, discards=discards, players=players)


def _reshuffle_quad(state, seat, rng):
    return replace(state, deck=_swapped(state.deck, _swaps(state.deck, rng)))


def _reshuffle_beat_the_dealer(state, seat, rng):
    shown = [state.revealed or number == seat for number in range(len(state.players))]
    seen = set(state.target).union(
        *(p.hand for p, s in zip(state.players, shown, strict=True) if s)
    )
    swap = _swaps([code for code in state.options.deck if code not in seen], rng)
    players = []
    for player, is_shown in zip(state.players, shown, strict=True):
        player = replace(player, hand=_swapped(player.hand, swap), pile=_swapped(player.pile, swap))
        if not is_shown:
            # The work on a hidden hand is hidden too, and was done with the old cards.
            player = replace(player, work=player.work.next_turn(), review=None)
        players.append(player)
    return replace(state, seed=str(rng.random()), players=tuple(players))


def _reshuffle_quick_game(state, seat, rng):
    """A card is hidden until its round is settled. Its height goes by the hand that it is in."""
    settled = min(len(player.plays) for player in state.players)
    hands, suits = list(state.hands), list(state.suits)
    for number, player in enumerate(state.players):
        shown = {play.card for play in player.plays[:settled]}
        hidden = [card for card in range(len(hands[number])) if card not in shown]
        if number != seat:
            order = [
                _swaps(hidden, Random(1)).get(card, card) for card in range(len(hands[number]))
            ]
            hands[number] = tuple(hands[number][card] for card in order)
            suits[number] = "".join(suits[number][card] for card in order)
    return replace(state, hands=tuple(hands), suits=tuple(suits))


def _swaps(codes, rng):
    return dict(zip(codes, rng.sample(codes, len(codes)), strict=True))


def _swapped(codes, swap):
    return tuple(swap.get(code, code) for code in codes)


_RESHUFFLES = {
    "thirty-eight": _reshuffle_thirty_eight,
    "quad": _reshuffle_quad,
    "beat-the-dealer": _reshuffle_beat_the_dealer,
    "war": _reshuffle_quick_game,
    "salute": _reshuffle_quick_game,
}
