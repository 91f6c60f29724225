"""How fast and how well the computer players play: python -m tests.benchmarks.computer

A turn is all of a seat's moves in it: viewing, choosing and applying, with the coach's marking.
Times are CPU time. With --matched, only the matched computer's fairness in the printed games is
measured. `stakes` measures it in skills.
"""

import sys
import time
from collections import Counter, defaultdict, deque
from random import Random
from statistics import mean, quantiles

from games.engine.arithmetic import Arithmetic
from games.engine.events import TurnEnded
from games.engine.game import Outcome, Strength
from games.engine.moves import Deal, Pass, PickSide, Side
from games.engine.registry import GAMES
from games.engine.rival import REMEMBERED, PastPlay, Record
from games.engine.thirty_eight.state import Mode
from games.engine.thirty_eight.strategies import STRATEGIES, simulate

from .players import Child

PRINTED = ("thirty-eight", "quad", "beat-the-dealer")
CHILDREN = (0.2, 0.45, 0.7, 0.9)
FAIR = (0.45, 0.65)
MATCHED_GAMES = 150
GAMES_PER_ROW = 100
GAMES_OF_38 = 2000
TURN_BUDGET_MS = 50


def play(game, state, strengths, rng, passes=0):
    """Play to the end, after some passes. Return the result, and (ms, mark) for each turn."""
    spent = defaultdict(float)
    turns = []
    while waiting := game.waiting_on(state):
        seat = min(waiting)
        if passes and game.view(state, seat).phase == "deal":
            for move in (Deal(), Pass()):
                state, _ = game.apply(state, seat, move)
            passes -= 1
            continue
        began = time.process_time()
        move = game.computer_move(game.view(state, seat), strengths[seat], rng)
        state, events = game.apply(state, seat, move)
        spent[seat] += time.process_time() - began
        for event in events:
            if isinstance(event, TurnEnded):
                turns.append((spent.pop(seat) * 1000, event.mark))
    return game.result(state), turns


def time_turns():
    print(f"{'Game':16} {'Arithmetic':13} {'Strength':7} Best play  p99 ms  Worst ms")
    slowest = 0
    for key in PRINTED:
        game = GAMES[key]
        for arithmetic in [None] if key == "thirty-eight" else Arithmetic:
            options = game.options_type(**{"arithmetic": arithmetic} if arithmetic else {})
            for strength in Strength:
                turns = []
                for number in range(GAMES_PER_ROW):
                    seed = f"{strength} {number}"
                    passes = number % 10 if key == "quad" and number % 3 == 0 else 0
                    state = game.start(2, options, seed)
                    turns += play(game, state, [strength] * 2, Random(seed), passes)[1]
                times, marks = zip(*turns, strict=True)
                p99 = quantiles(times, n=100)[-1]
                slowest = max(slowest, p99)
                best_play = f"{float(mean(marks)):.0%}" if arithmetic else "-"
                print(
                    f"{game.title:16} {arithmetic or '-':13} {strength:7} "
                    f"{best_play:>9} {p99:7.1f} {max(times):9.1f}"
                )
    return slowest


def compare_levels():
    print("\nGames won outright against the medium strength, with the default options")
    for game in map(GAMES.get, PRINTED):
        shares = []
        for strength in Strength:
            count = GAMES_OF_38 if game.key == "thirty-eight" else 5 * GAMES_PER_ROW
            won = 0
            for number in range(count):
                state = game.start(2, game.options_type(), str(number))
                result, _ = play(game, state, [strength, Strength.MEDIUM], Random(number))
                won += [each.outcome for each in result] == [Outcome.WON, Outcome.LOST]
            shares.append(f"{strength} {won / count:.0%}")
        print(f"{game.title:16} {', '.join(shares)}")


def try_partners():
    game = GAMES["thirty-eight"]
    options = game.options_type(mode=Mode.COOPERATIVE, site_scores=True)
    print("\nCooperative games won by two computer partners")
    for side in Side:
        outcomes = Counter()
        for number in range(GAMES_OF_38):
            state, _ = game.apply(game.start(2, options, str(number)), 0, PickSide(side))
            outcomes[play(game, state, [Strength.EASY] * 2, Random(number))[0][0].outcome] += 1
        print(f"{side:6} {outcomes[Outcome.WON] / GAMES_OF_38:.1%}")


def share_won(key, options, finds, games):
    """Of decided games against the matched computer. A new child sits down every ten games."""
    game, child, all_wins = GAMES[key], Child(finds), []
    for number in range(games):
        if number % 10 == 0:
            recent, wins = deque(maxlen=REMEMBERED), []
        seed = f"{options} {finds} {number}"
        state = _against_matched(game, game.options_type(**options), child, recent, wins, seed)
        own, its = game.result(state)
        if own.outcome != its.outcome:
            wins.append(own.outcome is Outcome.WON)
            all_wins.append(wins[-1])
    return sum(all_wins), len(all_wins)


def _against_matched(game, options, child, recent, wins, seed):
    state, rng, turns = game.start(2, options, seed), Random(seed), 0
    while waiting := game.waiting_on(state):
        if 1 in waiting:
            record = Record(tuple(recent), tuple(wins))
            move = game.matched_move(game.view(state, 1), record, Random(f"{seed} {turns}"))
            state, events = game.apply(state, 1, move)
            turns += any(isinstance(event, TurnEnded) for event in events)
            continue
        for move in child.turn(game, lambda: game.view(state, 0), rng):  # noqa: B023
            state, events = game.apply(state, 0, move)
            recent += [PastPlay(e.achieved, e.best) for e in events if isinstance(e, TurnEnded)]
    return state


def try_matched(games):
    """Return the rows in which a child's share of wins is not fair."""
    print("\nDecided games won against the matched computer, by how often a child finds the best")
    print(f"{'':26}" + "".join(f"{finds:>13.0%}" for finds in CHILDREN))
    variants = [{"arithmetic": each} for each in (Arithmetic.ADD_SUBTRACT, Arithmetic.WHOLE)]
    unfair = []
    for key in PRINTED[1:]:
        print(f"{key:26}", end="")
        for finds in CHILDREN:
            each = [share_won(key, options, finds, games // len(variants)) for options in variants]
            won, decided = map(sum, zip(*each, strict=True))
            print(f"{won / decided:5.0%} of {decided:4}", end="", flush=True)
            if not FAIR[0] <= won / decided <= FAIR[1]:
                unfair.append(f"{key}, {finds:.0%}")
        print()
    return unfair


def time_simulation():
    began = time.process_time()
    simulate(STRATEGIES["middle"], STRATEGIES["extreme"], 10_000, seed=1)
    print(f"\n10,000 simulated games of 38: {(time.process_time() - began) * 1000:.0f} ms")


if __name__ == "__main__":
    if unfair := try_matched(MATCHED_GAMES):
        sys.exit(f"The matched computer is not fair in: {'; '.join(unfair)}.")
    if "--matched" in sys.argv:
        sys.exit()
    slowest = time_turns()
    compare_levels()
    try_partners()
    time_simulation()
    if slowest >= TURN_BUDGET_MS:
        sys.exit(f"A turn took {slowest:.0f} ms at p99, and the budget is {TURN_BUDGET_MS} ms.")
