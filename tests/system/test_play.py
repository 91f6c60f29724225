"""Real games on a real server, while something else is going on."""

import asyncio
from random import Random

import pytest
from django.conf import settings
from django.db import connection

from tests.cast import make_student
from tests.devices import Device, run_to_end
from tests.player import Player
from tests.playing import computer, open_game, person
from tests.probe import probe_server
from tests.servers import CARDINAL, Server
from tests.system.games import (
    Ledger,
    assert_all_replay_and_finish,
    restored,
    saved_moves,
    seat_children,
    sit_down,
)


def test_a_backup_made_during_play_restores_to_games_that_replay_and_play_on(
    transactional_db, school_class, tmp_path
):
    places, backup, ledger = seat_children(school_class), tmp_path / "site.zip", Ledger()

    async def lesson(server):
        players = [await sit_down(server, place) for place in places]

        async def play_while(going_on):
            while going_on():
                for player in players:
                    await ledger.take_turn(player)
                    await asyncio.sleep(0.01)

        await play_while(lambda: len(ledger.acknowledged) < 10)
        before = dict(ledger.acknowledged)
        command = await asyncio.create_subprocess_exec(
            *CARDINAL, "backup", backup, env=server.environment
        )
        await play_while(lambda: command.returncode is None)
        assert command.returncode == 0
        for player in players:
            player.device.hang_up()
        return before

    with Server.on_test_database(tmp_path / "data", workers=1) as server:
        before = run_to_end(lesson(server))

    with restored(backup, tmp_path / "elsewhere"):
        kept = saved_moves()
        assert len(kept) > len(before), "Play should have gone on while the backup was made."
        # One move was made at a time, so the site at any instant holds the first so many.
        assert kept == dict(ledger.acknowledged[: len(kept)])
        assert_all_replay_and_finish()


def test_one_table_is_played_across_two_servers(transactional_db, school_class, tmp_path):
    if connection.vendor != "postgresql":
        pytest.skip("Needs DATABASE_URL.")
    places, ledger = seat_children(school_class, games=["quad"]), Ledger()

    async def lesson(servers):
        players = [await sit_down(*pair) for pair in zip(servers, places, strict=True)]
        for player in players:
            player.page.follow()
        # A child learns that it is their turn only when their stream says so.
        while not all(player.can_play_again for player in players):
            for player in players:
                if player.is_awaited:
                    await ledger.send(player, player.choose_move())
                    if len(ledger.acknowledged) == 10:
                        await asyncio.to_thread(drop_servers_connections)
            await asyncio.sleep(0.01)
        for player in players:
            assert not player.page.polling
            await player.leave()
            player.device.hang_up()

    with (
        Server.on_test_database(tmp_path / "one", workers=1) as one,
        Server.on_test_database(tmp_path / "other", workers=1) as other,
    ):
        connection.close()  # Or it would be dropped with the servers'.
        run_to_end(asyncio.wait_for(lesson([one, other]), 60))

    assert all("Live updates lost the database" in server.log for server in (one, other))
    assert {seat for (_table, seat, _count), _move in ledger.acknowledged[10:]} == {0, 1}
    assert saved_moves() == dict(ledger.acknowledged)
    assert_all_replay_and_finish()


def drop_servers_connections():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    connection.close()


def test_the_log_has_no_secret_or_name_after_sign_ins_and_play(
    transactional_db, teacher, school_class, tmp_path
):
    child = make_student(school_class, "Wilhelmina", "Quackenbush")
    path = open_game("quad", [person(child), computer()]).get_absolute_url()
    password = "a long sample password"
    teacher.user.set_password(password)
    teacher.user.save()
    secrets = [child.given_name, child.family_name, child.pictures, child.badge, password]
    secrets += [school_class.code, settings.SECRET_KEY]

    async def lesson(server):
        teachers, badged, childs = devices = [Device(server.port) for _ in range(3)]
        await teachers.sign_in_teacher(teacher.user.username, f"not {password}")
        await teachers.sign_in_teacher(teacher.user.username, password)
        await badged.visit("/badge/")
        await badged.visit("/badge/", {"badge": child.badge})
        await childs.sign_in_child(school_class.code, child.pk, child.pictures)
        player, ledger = Player(childs, Random(0)), Ledger()
        await player.open(path)
        player.page.follow()
        while not player.can_play_again:
            await ledger.take_turn(player)
        # Django logs a refused form by its address, and this address holds the class code.
        refused = await childs.request(f"/join/{school_class.code}/", {"csrfmiddlewaretoken": ""})
        assert refused.status == 403
        await player.leave()
        for device in devices:
            assert device.is_signed_in
            device.hang_up()
        return [player.page.stream_url, *(device.cookies["sessionid"] for device in devices)]

    with probe_server(tmp_path / "data", workers=1) as server:
        secrets += run_to_end(lesson(server))
        server.stop()

    assert "403 POST /join/<code>/" in server.log
    assert [secret for secret in secrets if secret in server.log] == []
