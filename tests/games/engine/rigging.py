"""Games with the cards stacked, and a short way to play them."""

import pytest
from msgspec.structs import replace

from games.engine.arithmetic import Operation
from games.engine.cards import card, deck
from games.engine.moves import Deal, TakeStep, TypeCalculation
from games.engine.refusals import Refusal
from games.engine.registry import GAMES

JOKER = "joker"


class Table:
    def __init__(self, key, state):
        self.game = GAMES[key]
        self.state = state

    def play(self, *moves, seat=0):
        """Make the moves, typing any that is a string, and return all their events."""
        events = []
        for move in moves:
            move = TypeCalculation(move) if isinstance(move, str) else move
            self.state, happened = self.game.apply(self.state, seat, move)
            events += happened
        return events

    def tap(self, left, operation, right, answer, seat=0):
        """Take a step with the first pieces that have these values."""
        pieces = self.view(seat).workspace.pieces
        first = next(piece for piece in pieces if piece.value == left)
        second = next(piece for piece in pieces if piece.value == right and piece is not first)
        move = TakeStep(first.id, Operation(operation), second.id, str(answer))
        return self.play(move, seat=seat)

    def refusal(self, move, seat=0):
        with pytest.raises(Refusal) as caught:
            self.play(move, seat=seat)
        return caught.value

    def view(self, seat=0):
        return self.game.view(self.state, seat)

    @property
    def pieces(self):
        return [piece.value for piece in self.view().workspace.pieces]

    @property
    def waiting_on(self):
        return self.game.waiting_on(self.state)

    @property
    def result(self):
        return self.game.result(self.state)


def codes(values):
    """A different card for each value."""
    left = list(deck(face_cards=True, jokers=True))
    picked = []
    for value in values:
        code = next(c for c in left if (JOKER if card(c).is_joker else card(c).value) == value)
        left.remove(code)
        picked.append(code)
    return tuple(picked)


def values(cards):
    return [each.value for each in cards]


def start(key, seats=2, seed="seed", **options):
    game = GAMES[key]
    return Table(key, game.start(seats, game.options_type(**options), seed))


def talk(key, cards, target, **options):
    game = GAMES[key]
    return Table(key, game.start_from(cards, target, game.options_type(**options)))


def quad(*turns, seats=2, joker_value=1, **options):
    """Seat 0 has dealt the first of these turns, each four cards and then the target."""
    table = start("quad", seats, joker_value=joker_value, **options)
    top = codes(value for turn in turns for value in turn)
    rest = tuple(code for code in table.state.deck if code not in top)
    table.state = replace(table.state, dealer=seats - 1, deck=top + rest)
    table.play(Deal())
    return table


def beat_the_dealer(target, *shares, dealer=0, **options):
    """Each seat holds the first two cards of its share, and can take the rest."""
    table = start("beat-the-dealer", len(shares), **options)
    dealt = iter(codes([target, *(value for share in shares for value in share)]))
    target_cards = (next(dealt),)
    players = []
    for player, share in zip(table.state.players, shares, strict=True):
        own = tuple(next(dealt) for _ in share)
        players.append(replace(player, hand=own[:2], pile=own[2:]))
    table.state = replace(table.state, dealer=dealer, target=target_cards, players=tuple(players))
    return table
