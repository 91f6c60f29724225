"""Saves that every later release must open. Add to them, and never change them."""

import json
from pathlib import Path
from random import Random

import pytest

from games.engine.moves import load_move
from games.engine.registry import GAMES
from games.engine.storage import from_data, to_data
from tests.games.engine.playthroughs import play_on

FOLDER = Path(__file__).parent / "saved_games"


def read(name):
    return [json.loads(line) for line in (FOLDER / name).read_text("utf-8").splitlines()]


SAVES = read("phases.jsonl")


@pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save['game']}-{save['phase']}")
def test_a_saved_game_opens_and_plays_to_the_end(save):
    game = GAMES[save["game"]]
    state = game.load(save["state"])
    assert game.view(state, 0).phase == save["phase"]
    for played in play_on(game, state, Random(1)):
        state = played.after
    assert game.result(state)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_phase_has_a_save(game):
    phases = type(game.view(game.start(2, game.options_type(), "seed"), 0).phase)
    assert {save["phase"] for save in SAVES if save["game"] == game.key} == set(phases)


@pytest.mark.parametrize("record", read("replays.jsonl"), ids=lambda record: record["game"])
def test_a_recorded_game_replays_to_the_same_result(record):
    game = GAMES[record["game"]]
    options = from_data(record["options"], game.options_type)
    state = game.start(record["seats"], options, record["seed"])
    for seat, move in record["moves"]:
        state, _ = game.apply(state, seat, load_move(move, record.get("version", 1)))
    assert to_data(game.result(state)) == record["result"]
