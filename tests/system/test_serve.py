import os
import re
import stat
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import ifaddr
import pytest

from classroom.hosting.server import lan
from tests.servers import Server, is_running, run_cardinal, wait_for
from tests.system.sites import assert_refused, backups, sql, sql_in_backup


def set_up_link(server):
    return urlsplit(re.search(r"link once:\n(\S+)", server.log)[1])


def test_the_first_start_makes_a_private_site_whose_workers_end_with_it(tmp_path):
    folder = tmp_path / "data"
    with Server(folder, workers=1) as server:
        assert server.request("/healthz").body == b"ok\n"
        assert server.request(set_up_link(server).path).status == 200
        [daily] = wait_for(lambda: backups(folder, "daily.zip"))
        for path in (folder, folder / "secret-key", folder / "cardinal.sqlite3", daily):
            assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path

        second = run_cardinal(tmp_path / "second", "serve", "--port", server.port)
        assert_refused(second, f"Port {server.port} is already in use")
        assert not (tmp_path / "second").exists()

        processes = server.processes()
        server.process.kill()
        wait_for(lambda: not any(map(is_running, processes)))


@pytest.mark.skipif(sys.platform != "linux", reason="Reads Linux's scheduler.")
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux spreads connections.")
def test_children_who_arrive_one_by_one_are_spread_over_the_workers(folder, tmp_path):
    with Server(folder) as server, ExitStack() as kept_alive:
        for _child in range(200):
            device = kept_alive.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            device.request("GET", "/healthz")
            assert device.getresponse().read() == b"ok\n"
            time.sleep(0.005)
        held = [len(process.net_connections()) for process in server.processes()]
        assert sorted(held)[-2] > 60, held

        second = run_cardinal(tmp_path / "second", "serve", "--port", server.port)
        assert_refused(second, f"Port {server.port} is already in use")


def test_no_thread_is_left_to_starve_on_a_busy_host(folder):
    with Server(folder, workers=1) as server:
        assert server.request("/teach/sign-in/").status == 200
        threads = [thread.id for process in server.processes() for thread in process.threads()]
        assert {os.sched_getscheduler(thread) for thread in threads} == {os.sched_getscheduler(0)}
        nicest = max(os.getpriority(os.PRIO_PROCESS, thread) for thread in threads)
        assert nicest == min(os.nice(0) + 10, 19)


def test_an_older_database_is_backed_up_and_then_migrated(folder):
    sql(folder, "DROP TABLE django_session")
    sql(folder, "DELETE FROM django_migrations WHERE app = 'sessions'")
    key = (folder / "secret-key").read_text()
    with Server(folder, workers=1):
        assert sql(folder, "SELECT * FROM django_session") == []
    assert (folder / "secret-key").read_text() == key
    [backup] = backups(folder, "before-upgrade.zip")
    assert sql_in_backup(backup, "SELECT * FROM django_migrations WHERE app = 'sessions'") == []


def test_a_database_from_a_newer_release_is_refused(folder):
    sql(folder, "INSERT INTO django_migrations VALUES (NULL, 'tables', '9999_later', '2040-01-01')")
    assert_refused(run_cardinal(folder, "serve", "--port", 0), "newer release")


def test_lan_gives_the_class_an_address_and_a_code(folder):
    addresses = lan.addresses(ifaddr.get_adapters())
    if not addresses:
        pytest.skip("This machine has no network.")
    with Server(folder, "--lan", workers=1, PYTHONIOENCODING="utf-8") as server:
        host = f"{addresses[0]}:{server.port}"
        assert f"open http://{host}/" in server.log
        assert lan.qr_code(f"http://{host}/", "utf-8") in server.log
        assert "Homework needs a public address" in server.log
        page = server.request(set_up_link(server).path, headers={"Host": host})
        assert page.status == 200
        assert "Secure" not in page.headers["Set-Cookie"]


def test_a_public_url_gives_a_clean_deploy_check_and_no_data_folder(tmp_path):
    result = run_cardinal(
        tmp_path / "data", "check", "--deploy", CARDINAL_PUBLIC_URL="https://cardinal.example.org"
    )
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr
    assert not (tmp_path / "data").exists()


def test_a_bad_setting_is_one_message(tmp_path):
    result = run_cardinal(tmp_path / "data", "serve", CARDINAL_PUBLIC_URL="cardinal.example.org")
    assert_refused(result, "CARDINAL_PUBLIC_URL")


def test_the_throwaway_site_leaves_the_real_one_alone(tmp_path):
    script = (
        "from django.conf import settings\n"
        "from classroom.hosting import data_folder\n"
        "from classroom.hosting.server import launch\n"
        "with data_folder.throwaway():\n"
        "    launch.prepare()\n"
        "    print(settings.DATA_DIR.exists())\n"
        "print(settings.DATA_DIR.exists())\n"
    )
    result = run_cardinal(tmp_path / "data", "shell", "--no-imports", "--command", script)
    assert result.stdout.split() == ["True", "False"], result.stderr
    assert not (tmp_path / "data").exists()
