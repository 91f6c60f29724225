"""Saves that every later release must open. Add to them, and never change them."""

import json
from pathlib import Path
from random import Random

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.moves import load_move
from games.engine.registry import GAMES
from games.engine.storage import from_data, to_data
from tests.games.engine.playthroughs import play_on
from tests.games.engine.rigging import talk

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


@pytest.mark.parametrize("record", read("typing.jsonl"), ids=lambda record: str(record["cards"]))
def test_text_that_now_reads_differently_replays_as_release_1_marked_it(record):
    options = {"arithmetic": Arithmetic.FRACTIONS, "two_card_target": record["target"] > 13}
    table = talk("quad", record["cards"], record["target"], **options)
    events = [to_data(table.play(load_move(move, 1))) for move in record["moves"]]
    for then, now in zip(record["events"], events, strict=True):
        assert [
            {field: new[field] for field in old} for old, new in zip(then, now, strict=True)
        ] == then
    assert to_data(table.state.players[0].work) == record["work"]
