"""Several servers on one PostgreSQL database."""

import asyncio
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from classroom.hosting import chores
from classroom.people.models import Receipt
from tests import services
from tests.benchmarks.load.failover import Failover
from tests.benchmarks.load.school import build_school
from tests.devices import run_to_end
from tests.servers import Server, claimed_by_another_server, free_port, run_cardinal
from tests.system.games import assert_all_replay_and_finish
from tests.system.sites import assert_refused


@pytest.fixture(autouse=True)
def _postgresql(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("Needs DATABASE_URL.")


@pytest.mark.slow
@pytest.mark.skipif(not services.NGINX, reason="Needs nginx.")
def test_a_killed_servers_children_carry_on_at_the_other_and_no_move_is_lost(tmp_path):
    rooms = build_school(6)

    async def until(condition):
        while not condition():
            await asyncio.sleep(0.01)

    async def play(lesson, doomed):
        await lesson.begin()
        await until(lambda: len(lesson.acknowledged) >= 10)
        await lesson.kill(doomed)
        await until(lambda: lesson.moved_on() == 3 and all(lesson.seconds_to_reconnect()))
        await lesson.end()

    with (
        Server.on_test_database(tmp_path / "one", workers=1) as one,
        Server.on_test_database(tmp_path / "other", workers=1) as other,
        services.nginx(one, other) as proxy,
    ):
        lesson = Failover(proxy.ports, rooms)
        lesson.seconds_a_move = 0.1
        run_to_end(asyncio.wait_for(play(lesson, one), 60))

    assert (lesson.lost, lesson.unacknowledged, lesson.errors) == (0, 0, {})
    assert "Traceback" not in other.log
    assert_all_replay_and_finish()


@pytest.mark.slow
def test_a_server_with_another_key_is_refused_while_the_first_runs(tmp_path):
    with Server.on_test_database(tmp_path / "one", workers=1) as one:
        own = {"CARDINAL_SECRET_KEY": "another sample key"}
        stranger = Server.on_test_database(tmp_path / "other", workers=1, **own)
        variables = stranger.environment
        assert_refused(
            run_cardinal(stranger.data_dir, "serve", "--port", free_port(), **variables),
            "with a different key",
        )
        assert one.request("/healthz").status == 200


def test_only_one_server_tidies_at_a_time():
    Receipt.objects.create(key="old", expires_at=timezone.now() - timedelta(hours=1))
    with claimed_by_another_server("tidy"):
        chores.tidy()
        assert Receipt.objects.exists()
    chores.tidy()
    assert not Receipt.objects.exists()
