"""Simulated children for Quad and Beat the Dealer, who share no habits with the computer."""

from dataclasses import dataclass

from games.engine.answers import solve
from games.engine.moves import Deal, Finish, GiveAnswer, Pass, SetJokers, TakeCard, TypeCalculation
from games.engine.solver import least_distance, most_cards, nearest, solution_using


def written(value):
    return str(value) if value.denominator == 1 and value >= 0 else f"({value})"


@dataclass
class Child:
    finds: float  # how often it finds the best play

    def turn(self, game, look, rng):
        """The moves of one turn. `look()` is the seat's view as it is now."""
        if look().phase == "set_jokers":
            yield SetJokers(rng.randint(1, 10))
        elif look().phase in ("deal", "reveal"):
            yield Deal()
        elif game.key == "quad":
            yield from self.quad(look, rng)
        else:
            yield from self.beat_the_dealer(look, rng)
            yield Finish()
            yield GiveAnswer(str(solve(look().question)))

    def quad(self, look, rng):
        view = look()
        cards, arithmetic = [card.value for card in view.table[-6:]], view.options.arithmetic
        if rng.random() < self.finds:
            play = most_cards(cards, view.target, arithmetic)
        else:
            play = solution_using(cards[-4:], view.target, arithmetic, 2)
        yield TypeCalculation(play.expression) if play else Pass()

    def beat_the_dealer(self, look, rng):
        target, arithmetic = look().target, look().options.arithmetic

        def hand():
            return [card.value for card in look().hand]

        while len(hand()) < 4 and least_distance(hand(), target, arithmetic):
            if rng.random() > self.finds + 0.2:
                break
            yield TakeCard()
        if rng.random() < self.finds:
            play = nearest(hand(), target, arithmetic)
            yield TypeCalculation(f"{play.expression} = {play.value}")
        else:
            yield TypeCalculation(f"{' + '.join(map(written, hand()))} = {sum(hand())}")
