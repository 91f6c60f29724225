from contextlib import ExitStack

import pytest
from django.db import connection, transaction

from games import live
from games.tables.models import Topic
from tests.probe import TOPIC, probe_server
from tests.servers import is_running, wait_for


def follow(server, *topics):
    return server.stream(live.follow(topics).stream_url)


def test_every_stream_starts_at_the_current_revision_and_hears_each_touch(probe):
    live.touch("seat", "class")
    with ExitStack() as stack:
        streams = [stack.enter_context(follow(probe, "seat", "class", "new")) for _ in range(12)]
        assert {stream.next_revision() for stream in streams} == {2}
        live.touch("unrelated")
        live.touch("new")
        assert {stream.next_revision() for stream in streams} == {3}


def test_a_touch_that_is_rolled_back_is_never_heard(probe):
    with follow(probe, "a", "b") as stream:
        assert stream.next_revision() == 0
        with transaction.atomic():
            live.touch("a")
            live.touch("a")
            transaction.set_rollback(True)
        live.touch("b")
        assert stream.next_revision() == 1


def test_touches_are_heard_after_newer_topics_are_deleted(probe):
    with follow(probe, "kept") as stream:
        assert stream.next_revision() == 0
        live.touch("kept", "erased")
        live.touch("erased")
        assert stream.next_revision() == 1
        Topic.objects.filter(name="erased").delete()
        live.touch("kept")
        assert stream.next_revision() == 2


@pytest.mark.parametrize("ending", ["x", "%ff%00", ":"])
def test_a_token_that_was_tampered_with_is_refused(probe, ending):
    assert probe.request(live.follow(["a"]).stream_url + ending).status == 403


def test_streams_are_limited_and_sigterm_ends_the_site_with_them_open(transactional_db, tmp_path):
    with probe_server(tmp_path / "data", workers=1, CARDINAL_STREAMS_PER_WORKER="2") as server:
        with follow(server, "a") as first:
            with follow(server, "a"):
                assert server.request(live.follow(["a"]).stream_url).status == 429

            def has_room():
                with follow(server, "a") as another:
                    return another.response.status == 200

            wait_for(has_room)
            assert first.next_revision() == 0
            processes = server.processes()
            server.process.terminate()
            assert server.process.wait(timeout=2) == 0
            assert first.next_revision() is None
        wait_for(lambda: not any(map(is_running, processes)))
        assert "Traceback" not in server.log


def test_two_servers_share_touches_and_recover_from_a_dropped_connection(probe, tmp_path):
    if connection.vendor != "postgresql":
        pytest.skip("Needs DATABASE_URL.")
    with probe_server(tmp_path / "data", workers=1) as other, follow(other, TOPIC) as stream:
        assert stream.next_revision() == 0
        assert probe.request("/probe/move", "POST").status == 200
        assert stream.next_revision() == 1
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        live.touch(TOPIC)  # While nobody is listening.
        assert stream.next_revision() == 2
        assert probe.request("/probe/move", "POST").status == 200
        assert stream.next_revision() == 3
