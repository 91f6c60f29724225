"""Simulated children for Quad and Beat the Dealer, who share no habits with the computer."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product

from games.engine.answers import solve
from games.engine.arithmetic import Arithmetic, Operation, Step
from games.engine.demands import with_a_product
from games.engine.moves import (
    AskHint,
    Deal,
    Finish,
    GiveAnswer,
    Pass,
    PlayProblem,
    SetJokers,
    TakeCard,
    TypeCalculation,
)
from games.engine.skills import SkillDeal, nearest_in_skill
from games.engine.solver import least_distance, most_cards, nearest, solution_using
from games.engine.solver.solution import steps_as_expression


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


def values(cards):
    return [card.value for card in cards]


def enter(cards, steps, view, rng=None, right=1.0):
    """Type each step, or the one expression, after a wrong try at some."""
    lines = [(f"{written(s.left)} {s.operation} {written(s.right)}", s.result) for s in steps]
    if view.options.one_expression and steps:
        lines = [(steps_as_expression(cards, steps), steps[-1].result)]
    for question, result in lines:
        if rng and rng.random() >= right:
            yield TypeCalculation(f"{question} = {result + 1}")
        yield TypeCalculation(f"{question} = {result}")


def chains(cards, signs, *, signed):
    """Every play that joins the cards one at a time."""
    for order in dict.fromkeys(permutations(map(Fraction, cards))):
        for operations in product(signs, repeat=len(cards) - 1):
            total, steps = order[0], []
            for sign, card in zip(operations, order[1:], strict=True):
                result = {"+": total + card, "-": total - card, "*": total * card}[sign]
                steps.append(Step(total, Operation(sign), card, total := result))
            if signed or all(step.result >= 0 for step in steps):
                yield steps


def any_step(cards, rng, signs):
    pair = rng.sample(cards, 2)
    return pair, rng.choice(list(chains(pair, signs, signed=False)) or [[]])


@dataclass
class Honest(Child):
    """When it misses the best play it still tries: a lesser play, or a step and then a pass."""

    right: float = 1.0  # how often a first try is

    def turn(self, game, look, rng):
        for move in super().turn(game, look, rng):
            if isinstance(move, GiveAnswer) and rng.random() >= self.right:
                yield GiveAnswer(str(Fraction(move.answer) + 1))
            yield move

    def quad(self, look, rng):
        view = look()
        cards, arithmetic = values(view.table[view.leftovers :]), view.options.arithmetic
        play = most_cards(cards, view.target, arithmetic)
        if play and rng.random() >= self.finds:
            sizes = range(len(play.cards) - 1, 1, -1)
            lesser = (solution_using(cards, view.target, arithmetic, size) for size in sizes)
            play = next(filter(None, lesser), None)
        if play is None:
            yield from enter(*any_step(cards, rng, _signs(view)), view, rng, self.right)
            yield Pass()
            return
        if not view.deal:
            play = with_a_product(play, tuple(cards), view.target, arithmetic)
        yield from enter(play.cards, play.steps, view, rng, self.right)
        yield Finish()

    def beat_the_dealer(self, look, rng):
        view, finds = look(), rng.random() < self.finds
        target, arithmetic = view.target, view.options.arithmetic
        most = 4 if finds else rng.choice((2, 3))
        while len(hand := values(view.hand)) < most and least_distance(hand, target, arithmetic):
            yield TakeCard()
            view = look()
        best = nearest(hand, target, arithmetic)
        if skill := view.options.skill:
            deal = SkillDeal(skill, view.options.step, (), "")
            steps = nearest_in_skill(deal, hand, target).steps
        else:
            steps = with_a_product(best, tuple(hand), target, arithmetic).steps
        if not finds:
            plays = chains(hand, _signs(view), signed=view.options.allows_negatives)
            worse = [p for p in plays if abs(p[-1].result - target) > abs(best.value - target)]
            steps = _nearest(worse or [steps], target)
        yield from enter(hand, steps, view, rng, self.right)


@dataclass
class OnlySums(Child):
    """Finds the best that + and − allow, and is never wrong."""

    finds: float = 1.0

    def quad(self, look, rng):
        view = look()
        play = most_cards(values(view.table[-8:]), view.target, Arithmetic.ADD_SUBTRACT)
        yield TypeCalculation(play.expression) if play else Pass()

    def beat_the_dealer(self, look, rng):
        view, sums = look(), Arithmetic.ADD_SUBTRACT
        while view.can_take and least_distance(values(view.hand), view.target, sums):
            yield TakeCard()
            view = look()
        play = nearest(values(view.hand), view.target, sums)
        yield TypeCalculation(f"{play.expression} = {play.value}")


@dataclass
class Padder(Child):
    """Adds and subtracts, and gets rid of cards with × 1, × (5 ÷ 5) or + (5 − 5)."""

    finds: float = 1.0

    def quad(self, look, rng):
        view = look()
        plays = self._plays(values(view.table), view.target)
        text, result = min(plays, key=lambda play: abs(play[1] - view.target))
        yield TypeCalculation(f"{text} = {result}")
        yield Finish() if result == view.target else Pass()

    def beat_the_dealer(self, look, rng):
        while look().can_take:
            yield TakeCard()
        view = look()
        plays = self._plays(values(view.hand), view.target)
        text, result = min(plays, key=lambda play: abs(play[1] - view.target))
        yield TypeCalculation(f"{text} = {result}")

    def _plays(self, cards, target):
        paddings = [((1,), "({}) * 1")] if 1 in cards else []
        for one, other in combinations(cards, 2):
            if one == other and len(cards) > 2:
                paddings.append(((one, one), f"({{}}) * ({written(one)} / {written(one)})"))
                paddings.append(((one, one), f"{{}} + ({written(one)} - {written(one)})"))
        for spent, form in [*paddings, ((), "{}")]:
            rest = list(cards)
            for card in spent:
                rest.remove(card)
            play = nearest(rest, target, Arithmetic.ADD_SUBTRACT)
            yield form.format(play.expression), play.value


@dataclass
class OneEasySum(Child):
    """Then it passes, or if `matches` takes a card that equals the target."""

    finds: float = 0.0
    matches: bool = False

    def quad(self, look, rng):
        view = look()
        cards = sorted(values(view.table), key=lambda card: (card == view.target, abs(card)))
        yield TypeCalculation(f"{written(cards[0])} + {written(cards[1])} = {sum(cards[:2])}")
        yield Finish() if self.matches and view.target in cards[2:] else Pass()


@dataclass
class Copier(Child):
    """Asks for every hint, and copies the last."""

    finds: float = 0.0

    def quad(self, look, rng):
        while look().workspace.can_hint:
            yield AskHint()
        view = look()
        hint = view.workspace.hint
        yield from enter(values(view.table), hint.steps, view)
        yield Finish() if hint.card_count else Pass()


@dataclass
class NeverTakes(Child):
    finds: float = 1.0

    def beat_the_dealer(self, look, rng):
        view = look()
        hand, arithmetic = values(view.hand), view.options.arithmetic
        best = with_a_product(
            nearest(hand, view.target, arithmetic), tuple(hand), view.target, arithmetic
        )
        yield from enter(hand, best.steps, view)


def _signs(view):
    return "+-" if view.options.arithmetic is Arithmetic.ADD_SUBTRACT else "+-*"


def _nearest(plays, target):
    return min(plays, key=lambda steps: abs(steps[-1].result - target))


@dataclass
class Player:
    """Always finds a play, and is right at the first try this often. For a skill, in any game."""

    right: float
    chooses: bool = True  # in a quick game; otherwise it plays whichever card is first

    def turn(self, game, look, rng):
        view = look()
        if hasattr(view, "prizes"):
            yield from self.quick(game, view, rng)
        elif view.phase in ("deal", "reveal"):
            yield Deal()
        elif game.key == "quad":
            cards = values(view.table)
            *early, last = most_cards(cards, view.target, view.options.arithmetic).steps
            if view.options.one_expression:
                yield from enter(cards, [*early, last], view, rng, self.right)
            else:  # The target tells the last step.
                yield from enter(cards, early, view, rng, self.right)
                yield from enter(cards, [last], view)
        else:
            yield from Honest(finds=1, right=self.right).turn(game, look, rng)

    def quick(self, game, view, rng):
        prize = view.prizes[view.round_number - 1]
        card = view.held[0]
        if self.chooses and game.key == "war":
            ranked = sorted(view.held, key=lambda card: view.hand[card].value)
            card = ranked[min(prize.stars, len(ranked)) - 1]
        elif self.chooses:
            card = max(view.held, key=lambda card: view.suits[card] == prize.suit)
        problem = view.hand[card]
        if rng.random() >= self.right:
            yield PlayProblem(card, str(int(abs(problem.value)) + 2))
        yield PlayProblem(card, problem.answer)
