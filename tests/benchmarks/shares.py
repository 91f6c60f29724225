"""Whether a rally is fair: python -m tests.benchmarks.shares

Simulated children answer for a whole rally, and are scored by the real code. It exits non-zero
unless slow and quick children bring within 20% of each other, and a guesser next to nothing.
"""

import os
import sys
from random import Random
from statistics import fmean

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from classroom.activities.rally.models import Player  # noqa: E402
from classroom.activities.rally.timetable import ROUNDS, SECONDS, Phase  # noqa: E402

RALLIES = 2000
# Seconds for an answer, and for the parts that are asked after a miss.
SLOW, QUICK, GUESSER = (14, 25), (2.5, 8), (1, 3)
HAND, BETWEEN_HANDS = 15, 5


def points(pace, share_right, rng):
    player, played, cards = Player(), 0, 0
    while (played := played + pace[0] * rng.lognormvariate(0, 0.4)) < ROUNDS * SECONDS[Phase.PLAY]:
        is_right, cards = rng.random() < share_right, cards + 1
        player.earn([is_right], played)
        played += pace[1] * (not is_right) + BETWEEN_HANDS * (cards % HAND == 0)
    return player.points


def main():
    rng, is_fair = Random(1), True

    def mean(pace, share_right):
        return fmean(points(pace, share_right, rng) for _rally in range(RALLIES))

    for share_right in (0.5, 0.65, 0.8, 0.95):
        slow, quick = mean(SLOW, share_right), mean(QUICK, share_right)
        gap = abs(slow - quick) / max(slow, quick)
        is_fair &= gap <= 0.2
        print(
            f"{share_right:.0%} right: slow {slow:.0f}, quick {quick:.0f} points; {gap:.0%} apart"
        )
    guessed = mean(GUESSER, 0.1)
    print(f"A guesser, right one time in ten: {guessed:.1f}")
    sys.exit(not (is_fair and guessed < quick / 20))


if __name__ == "__main__":
    main()
