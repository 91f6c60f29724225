"""Rendering a turn's target and cards, in CPU time: python -m tests.benchmarks.cards"""

import os
import time
from timeit import repeat

import django
from django.template.loader import get_template

from games.engine.moves import Deal, Pass
from games.engine.registry import GAMES

QUAD = GAMES["quad"]
TURNS = {
    "printed": ({"joker_value": 1}, 0),
    "printed, crowded": ({"joker_value": 1}, 8),
    "within-100": ({"skill": "within-100"}, 0),
    "like-fractions": ({"skill": "like-fractions"}, 0),
}


def view_after(options, passes):
    state = QUAD.start(2, QUAD.options_type(**options), "seed")
    for move in [Deal(), Pass()] * passes + [Deal()]:
        state, _ = QUAD.apply(state, state.player, move)
    return QUAD.view(state, state.player)


def microseconds(view):
    parts = [get_template(f"tables/calculation/_{name}.html") for name in ("target", "workspace")]
    context = {"view": view, "owner": True, "turn": "1", "winning": None}
    context["card_count"] = len(view.table)

    def render():
        return [part.render(context) for part in parts]

    return 1e6 * min(repeat(render, timer=time.process_time, number=25, repeat=10)) / 25


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, turn in TURNS.items():
        view = view_after(*turn)
        print(f"{name:18} {len(view.table):2} cards {microseconds(view):6.0f} µs")
