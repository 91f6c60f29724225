"""The real `cardinal` command, as other processes."""

import http.client
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
CARDINAL = (sys.executable, str(ROOT / "manage.py"))
_NOT_INHERITED = ("CARDINAL_", "DATABASE_URL", "DJANGO_", "PYTEST_", "TEST_SERVER_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=15):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s."
        time.sleep(0.02)
    return value


def environment(data_dir, **variables):
    """For a site of its own: the real settings, and SQLite unless given a DATABASE_URL."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
    return inherited | {"CARDINAL_DATA_DIR": str(data_dir)} | variables


def run_cardinal(data_dir, *arguments, **variables):
    return subprocess.run(
        [*CARDINAL, *map(str, arguments)],
        env=environment(data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Server:
    """`cardinal serve` on a free port: a context manager, which can also be stopped and restarted.

    Other keyword arguments are environment variables.
    """

    def __init__(self, data_dir, *arguments, workers=2, command=(*CARDINAL, "serve"), **variables):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "--port", str(self.port), *arguments]
        if workers:
            self.command += ["--workers", str(workers)]
        self.environment = environment(data_dir, **variables)
        self.log_path = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None

    @classmethod
    def on_test_database(cls, data_dir, *arguments, **options):
        """A server that shares this test run's database, key and quick password hashing."""
        from django.conf import settings
        from django.db import connection

        shared = {
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "DATABASE_URL": os.environ.get("DATABASE_URL", ""),
            "TEST_SERVER_DATA_DIR": str(data_dir),
            "TEST_SERVER_DATABASE": connection.settings_dict["NAME"],
            "CARDINAL_SECRET_KEY": settings.SECRET_KEY,
            "CARDINAL_BACKUPS_KEPT": "0",
        }
        return cls(data_dir, *arguments, **shared | options)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        """Returns once every worker is answering."""
        earlier = len(self.log)
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.log_path.parent,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_for(lambda: "Ctrl+C" in self.log[earlier:] or self.process.poll() is not None, 120)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise

    def stop(self):
        """Send SIGTERM, and return the exit code."""
        self.process.terminate()
        return self.process.wait(10)

    def kill(self):
        """End every process at once, as a power cut would."""
        processes = self.processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_for(lambda: not any(map(is_running, processes)))

    def processes(self):
        """The parent first."""
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @property
    def log(self):
        return self.log_path.read_text("utf-8", "replace") if self.log_path.exists() else ""

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=15)

    def request(self, path, method="GET", body=None, headers=None):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())

    def stream(self, url):
        return Stream(self.connect(), url)


class Stream:
    """An open event stream: a context manager."""

    def __init__(self, connection, url):
        self.connection = connection
        connection.request("GET", url)
        self.response = connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.response.close()
        self.connection.close()

    def next_revision(self):
        """None when the server has ended the stream."""
        while line := self.response.readline():
            if line.startswith(b"data:"):
                return int(line.removeprefix(b"data:"))
        return None


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def claimed_by_another_server(job):
    """Hold a job on another connection to the test run's PostgreSQL."""
    from django.db import connections

    from games.tables.locks import claim

    theirs = claim(job)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(theirs.__enter__).result()
        try:
            yield
        finally:
            thread.submit(theirs.__exit__, None, None, None).result()
            thread.submit(connections.close_all).result()
