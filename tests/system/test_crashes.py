"""Nothing that the server acknowledged is lost, and nothing that failed is acknowledged."""

import asyncio
from contextlib import suppress
from random import Random

import psutil
import pytest
from django.db import connection

from tests.devices import NO_REPLY, run_to_end
from tests.servers import Server
from tests.system.games import (
    Ledger,
    assert_all_replay_and_finish,
    saved_moves,
    seat_children,
    sit_down,
)

KILLS = 8


async def play_until_killed(server, players, ledger, rng):
    async def play(player):
        with suppress(*NO_REPLY):
            while True:
                await ledger.take_turn(player)

    async with asyncio.timeout(60), asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(play(player))
        await ledger.reach(len(ledger.acknowledged) + rng.randint(5, 15))
        # A reply has just come. This moves the kill to any point of the next move.
        await asyncio.sleep(rng.random() / 100)
        server.kill()
    for player in players:
        player.device.hang_up()


def test_kills_lose_no_acknowledged_move_and_apply_none_twice(
    transactional_db, school_class, tmp_path
):
    if connection.vendor != "sqlite":
        pytest.skip("The kills do not reach PostgreSQL, and are slow.")
    places = seat_children(school_class) + seat_children(school_class, robots=1)
    ledger, rng, interrupted = Ledger(), Random(20), []

    async def lesson(server):
        players = [await sit_down(server, place) for place in places]
        for _ in range(KILLS):
            await play_until_killed(server, players, ledger, rng)
            interrupted.append(len(ledger.unanswered))
            server.start()
            for player in players:
                await ledger.send_again(player)
        for player in players:
            player.device.hang_up()

    with Server.on_test_database(tmp_path / "data", workers=1) as server:
        run_to_end(lesson(server))

    assert sum(map(bool, interrupted)) > KILLS / 2, "Most kills should catch moves on their way."
    # A move that was lost would have been asked for, and acknowledged, a second time.
    assert len(dict(ledger.acknowledged)) == len(ledger.acknowledged)
    assert saved_moves() == dict(ledger.acknowledged)
    assert_all_replay_and_finish()
    assert "Traceback" not in server.log


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs Linux's file size limit.")
def test_a_move_that_the_disk_has_no_room_for_fails_and_can_be_made_later(
    transactional_db, school_class, tmp_path
):
    if connection.vendor != "sqlite":
        pytest.skip("The limit does not reach PostgreSQL's files.")
    places = seat_children(school_class, robots=1)
    usual = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    ledger = Ledger()

    def limit_files(server, size):
        for process in server.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))

    async def lesson(server):
        for place in places:
            player = await sit_down(server, place)
            await ledger.take_turn(player)
            limit_files(server, 1)
            move = player.choose_move()
            failed = await player.send(move)
            assert failed.status == 503
            assert "That was not saved" in failed.text
            assert (await player.page.refresh()).status == 204

            limit_files(server, usual[0])
            await ledger.send(player, move)
            assert "already saved" not in player.page.html
            await ledger.take_turn(player)
            player.device.hang_up()

    with Server.on_test_database(tmp_path / "data", workers=1) as server:
        run_to_end(lesson(server))

    assert len(ledger.acknowledged) == 3 * len(places)
    assert saved_moves() == dict(ledger.acknowledged)
    assert_all_replay_and_finish()
