"""What has to wait holds up nobody else, and does not wait for ever."""

from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlencode

import pytest
from django.db import connection, transaction
from django.urls import reverse

from classroom.common.double_clicks import STAMP
from classroom.hosting.server.lanes import SLOW_THREADS
from classroom.people.models import Class
from tests.cast import client_for
from tests.servers import Server, wait_for
from tests.test_double_clicks import CLASS

TOKEN = "a" * 32


@pytest.fixture
def server(transactional_db, tmp_path):
    gated = {"DJANGO_SETTINGS_MODULE": "tests.system.gated"}
    with Server.on_test_database(tmp_path / "data", workers=1, **gated) as server:
        yield server


@pytest.fixture
def send(server, teacher):
    """Sends the teacher's form, and returns the connection on which the answer will come."""
    session = client_for(teacher).cookies["sessionid"].value

    def send(path, form, gate=""):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"sessionid={session}; csrftoken={TOKEN}",
            "X-CSRFToken": TOKEN,
            "X-Gate": str(gate),
        }
        sending = opened.enter_context(closing(server.connect()))
        sending.request("POST", path, urlencode(form | {STAMP: "a"}), headers)
        if gate:
            wait_for(gate.exists)
        return sending

    with ExitStack() as opened:
        yield send


def test_a_form_that_died_with_its_server_can_be_sent_again(server, send, student, tmp_path):
    path = reverse("people:new-group", args=[student.school_class_id])
    form = {"name": "Owls", "students": student.pk}
    send(path, form, tmp_path / "gate")
    server.kill()
    server.start()
    assert send(path, form).getresponse().status == 302
    assert student.school_class.groups.count() == 1


def test_repeats_of_a_slow_form_hold_no_thread_and_get_its_answer(server, send, tmp_path):
    path, gate = reverse("rosters:new-class"), tmp_path / "gate"
    clicks = [send(path, CLASS, gate), *(send(path, CLASS) for _ in range(SLOW_THREADS))]
    assert server.request(reverse("people:sign-in")).status == 200
    assert not Class.objects.exists()
    gate.unlink()
    [_same_page] = {click.getresponse().headers["Location"] for click in clicks}
    assert Class.objects.count() == 1


@contextmanager
def database_locked():
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("LOCK TABLE tables_topic IN SHARE MODE")
        yield


def test_a_locked_database_is_unhealthy_until_it_is_free(probe):
    with database_locked():
        assert probe.request("/healthz").status == 503
    assert probe.request("/healthz").status == 200


def test_a_site_that_is_slow_but_saving_is_healthy(server, send, tmp_path):
    with closing(server.connect()) as check:
        check.request("GET", "/healthz", headers={"X-Gate": str(tmp_path / "gate")})
        wait_for((tmp_path / "gate").exists)
        assert send(reverse("rosters:new-class"), CLASS).getresponse().status == 302
        assert check.getresponse().status == 200


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs DATABASE_URL.")
def test_requests_stuck_on_a_postgresql_row_are_unhealthy_and_give_up(server, send, school_class):
    path = reverse("people:unarchive", args=[school_class.pk])
    with transaction.atomic():
        school_class.lock()
        stuck = [send(path, {"thread": thread}) for thread in range(4)]
        wait_for(lambda: server.request("/healthz").status == 503)
        for sending in stuck:  # PostgreSQL times each place in a row's queue afresh.
            sending.sock.settimeout(60)
        assert {sending.getresponse().status for sending in stuck} == {503}
    assert server.request("/healthz").status == 200
