"""Saves that every later release must open. Add to them, and never change them."""

import json
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.arithmetic import Arithmetic, exact
from games.engine.events import Answered, TurnEnded
from games.engine.marks import Scoring
from games.engine.moves import VERSION, load_move
from games.engine.registry import GAMES
from games.engine.storage import from_data, to_data
from tests.games.engine.playthroughs import play_on, play_through
from tests.games.engine.rigging import Table, talk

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
        now = [{"hint_level": new.get("hint_stage"), **new} for new in now]
        assert [
            {field: new[field] for field in old} for old, new in zip(then, now, strict=True)
        ] == then
    assert to_data(table.state.players[0].work) == record["work"]


def marked(events):
    """What the saves of version 2 hold of a move's events."""
    return [
        [event.question, str(event.given), event.correct, event.attempt]
        if isinstance(event, Answered)
        else [to_data(event.played), None if event.mark is None else str(event.mark)]
        for event in events
        if isinstance(event, Answered | TurnEnded)
    ]


@pytest.mark.parametrize("record", read("whole_games_2.jsonl"), ids=lambda record: record["game"])
def test_a_game_of_version_2_replays_move_for_move_and_plays_on_from_halfway(record):
    game = GAMES[record["game"]]
    state = game.load(record["start"])
    for seat, move, then in record["moves"]:
        state, events = game.apply(state, seat, load_move(move, 2))
        assert marked(events) == then
    assert state == game.load(record["end"])
    *_, last = play_on(game, game.load(record["halfway"]), Random(1))
    assert game.result(last.after)


@pytest.mark.parametrize("record", read("typing_2.jsonl"), ids=lambda record: str(record["cards"]))
def test_text_of_version_2_replays_as_it_was_marked(record):
    options = from_data(record["options"], GAMES["quad"].options_type)
    cards, target = list(map(exact, record["cards"])), exact(record["target"])
    table = Table("quad", GAMES["quad"].start_from(cards, target, options))
    table.state = replace(table.state, scoring=Scoring.NEEDS_THE_MATH)
    for _seat, move, then in record["moves"]:
        assert marked(table.play(load_move(move, 2))) == then
    assert to_data(table.state.players[0].work) == record["work"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_resolved_move_replays_without_its_text_or_a_new_hint(game, monkeypatch):
    played = list(play_through(game, 2, game.options_type(), "resolved"))
    stored = [to_data(game.resolve(step.before, step.seat, step.move)) for step in played]
    monkeypatch.delattr("games.engine.workspace.Work.next_hint")
    for step, data in zip(played, stored, strict=True):
        data |= {name: "unreadable" for name in ("text", "answer") if name in data}
        replayed = game.apply(step.before, step.seat, load_move(data, VERSION))
        assert replayed == (step.after, step.events)
