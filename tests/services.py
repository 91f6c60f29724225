"""Throwaway copies of what a district runs beside Cardinal, on loopback. Linux only."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.servers import free_port, wait_for

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

_NGINX_CONFIG = """
daemon off;
pid nginx.pid;
worker_rlimit_nofile 10000;
events {{ worker_connections 10000; }}
http {{
    access_log off;
    keepalive_timeout 330s;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    {entrances}
}}
"""
# As in docs/hosting.md, but for `backup`, which decides the server that a device is on.
_ENTRANCE = """
    upstream cardinal_{port} {{
        server 127.0.0.1:{usual};
        server 127.0.0.1:{other} backup;
        keepalive 64;
    }}
    server {{
        listen 127.0.0.1:{port} backlog=2048;
        location / {{
            proxy_pass http://cardinal_{port};
            proxy_http_version 1.1;
            proxy_connect_timeout 2s;
            proxy_set_header Connection "";
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header X-Forwarded-Proto $scheme;
        }}
    }}
"""


class Service(NamedTuple):
    process: psutil.Process
    ports: list[int]

    def cpu_seconds(self, without=None):
        """Of its processes, present and past, but for the one with this id."""
        family = [self.process, *self.process.children(recursive=True)]
        times = (each.as_dict(["cpu_times"])["cpu_times"] for each in family if each.pid != without)
        return sum(sum(each[:4]) for each in times)


@contextmanager
def nginx(one, other):
    """It has a port for each of two servers, which leads to the other when that one has gone."""
    ports = [free_port(), free_port()]
    entrances = "".join(
        _ENTRANCE.format(port=port, usual=usual.port, other=spare.port)
        for port, usual, spare in zip(ports, (one, other), (other, one), strict=True)
    )
    with tempfile.TemporaryDirectory(prefix="cardinal-nginx-") as folder:
        Path(folder, "nginx.conf").write_text(_NGINX_CONFIG.format(entrances=entrances))
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        with _running(command, ports, stop=signal.SIGTERM) as service:
            yield service


@contextmanager
def postgresql():
    """A new cluster with PostgreSQL's own defaults, so a commit waits for the disk."""
    programs = _postgresql_programs()
    owner = {"user": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="cardinal-postgresql-") as folder:
        if owner:
            shutil.chown(folder, **owner)
        create = [programs / "initdb", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(create, cwd=folder, stdout=subprocess.DEVNULL, check=True, **owner)
        port = free_port()
        command = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(port)]
        command += ["-k", folder, "-c", "log_min_messages=panic", "-c", "random_page_cost=1.1"]
        with _running(command, [port], stop=signal.SIGINT, cwd=folder, **owner) as service:
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_for(lambda: subprocess.call([*ready, "-U", "postgres"]) == 0, 60)
            yield service


def _postgresql_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    assert initdb, "PostgreSQL is not installed."
    return Path(initdb).resolve().parent


@contextmanager
def _running(command, ports, stop, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            wait_for(lambda: process.poll() is not None or all(map(_is_open, ports)), 60)
            assert process.poll() is None, f"{command[0]} did not start."
            yield Service(psutil.Process(process.pid), ports)
        finally:
            process.send_signal(stop)


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
