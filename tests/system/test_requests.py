import gzip
import json
import socket
from contextlib import ExitStack, suppress

import psutil
import pytest
from django.conf import settings
from django.db import connection
from django.templatetags.static import static

from games import live
from tests.probe import TOPIC, probe_server
from tests.servers import wait_for

LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
HALF_SENT = [
    b"POST /probe/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nhalf",
    b"POST /probe/slow HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nhalf",
    b"GET /healthz HTTP/1.1\r\nHost: loc",
    b"",
]


def echo(server, path="/probe/echo", **options):
    return json.loads(server.request(path, **options).body)


def is_closed(peer):
    with suppress(ConnectionResetError):
        return peer.recv(1) == b""
    return True


def test_half_sent_requests_hold_up_nobody_and_are_dropped(probe):
    with ExitStack() as stack:
        peers = []
        for start in HALF_SENT * 8:
            peer = stack.enter_context(socket.create_connection(("127.0.0.1", probe.port), 15))
            peer.sendall(start)
            peers.append(peer)
        assert probe.request("/healthz").status == 200
        assert probe.request("/probe/slow").status == 200
        assert all(map(is_closed, peers))
    assert live.revision([TOPIC]) == 0


def test_endless_headers_are_cut_off(probe):
    headers = {"X-Padding": "x" * 2_000_000}
    with pytest.raises(ConnectionError):
        probe.request("/healthz", headers=headers)


@pytest.mark.parametrize("path", ["/probe/echo", "/probe/slow"])
def test_a_body_at_the_limit_arrives_whole(probe, path):
    assert echo(probe, path, method="POST", body=b"x" * LIMIT)["length"] == LIMIT


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_refused_and_changes_nothing(probe, chunked):
    body = b"x" * (LIMIT + 1)
    response = probe.request("/probe/move", "POST", iter([body]) if chunked else body)
    assert response.status == 413
    assert b"too big" in response.body
    assert live.revision([TOPIC]) == 0


def test_slow_views_have_a_process_of_their_own(probe):
    quick = {echo(probe)["process"] for _ in range(10)}
    slow = {echo(probe, "/probe/slow")["process"] for _ in range(10)}
    assert len(slow) == 1
    assert not slow & quick


def test_pages_are_compressed_guarded_and_never_stored(probe):
    response = probe.request("/probe/page", headers={"Accept-Encoding": "gzip"})
    assert b"<h1>Probe</h1>" in gzip.decompress(response.body)
    assert response.headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_static_files_are_compressed_and_kept_for_good(probe):
    response = probe.request(static("live/live.js"), headers={"Accept-Encoding": "gzip"})
    assert (
        gzip.decompress(response.body) == (settings.ASSETS_DIR / "static/live/live.js").read_bytes()
    )
    assert "immutable" in response.headers["Cache-Control"]


def test_the_log_says_where_but_not_who(probe):
    assert probe.request("/probe/crash/badge-token?name=Adalovelace").status == 500
    assert probe.request("/nowhere/badge-token").status == 404
    assert probe.request("/probe/page?name=Adalovelace", "POST").status == 403
    assert "500 GET /probe/crash/<secret>" in probe.log
    assert "raise LookupError(secret)" in probe.log
    assert "badge-token" not in probe.log
    assert "Adalovelace" not in probe.log


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs Linux's file size limit.")
def test_a_failed_write_is_an_error_and_the_site_recovers(probe):
    if connection.vendor != "sqlite":
        pytest.skip("The limit does not reach PostgreSQL's files.")
    usual = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    try:
        for process in probe.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        response = probe.request("/probe/move", "POST")
    finally:
        for process in probe.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert response.status == 503
    assert b"That was not saved" in response.body
    assert live.revision([TOPIC]) == 0
    assert probe.request("/probe/move", "POST").status == 200
    assert live.revision([TOPIC]) == 1


def test_a_worker_that_dies_is_replaced(probe):
    dead = echo(probe, "/probe/slow")["process"]
    psutil.Process(dead).kill()
    wait_for(lambda: "Starting another" in probe.log)
    assert echo(probe, "/probe/slow")["process"] != dead


def test_forwarding_headers_are_ignored_without_a_public_url(probe):
    seen = echo(probe, headers={"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"})
    assert (seen["address"], seen["secure"]) == ("127.0.0.1", False)


def test_behind_an_https_proxy(transactional_db, tmp_path):
    public = "https://cardinal.example.org"
    proxied = {
        "Host": "cardinal.example.org",
        "X-Forwarded-For": "198.51.100.1, 203.0.113.9",  # The client made up the first.
        "X-Forwarded-Proto": "https",
    }
    with probe_server(tmp_path / "data", workers=1, CARDINAL_PUBLIC_URL=public) as server:
        for path in ("/probe/echo", "/probe/slow"):
            seen = echo(server, path, headers=proxied)
            assert (seen["address"], seen["secure"]) == ("203.0.113.9", True)
        assert "Secure" in server.request("/probe/page", headers=proxied).headers["Set-Cookie"]
        assert server.request("/probe/page").headers["Location"] == f"{public}/probe/page"
        assert server.request("/healthz").status == 200
        assert server.request("/", headers=proxied | {"Host": "other.example.org"}).status == 400
        assert f"running at {public}/" in server.log
