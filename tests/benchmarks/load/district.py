"""Two servers, nginx and PostgreSQL, all on loopback: python -m tests.benchmarks.load.district

Measures play, and then kills one server. docs/performance.md explains the method. Exits non-zero
if a move was lost or there was any other error.
"""

import argparse
import asyncio
import gc
import secrets
import sys
import tempfile
from pathlib import Path
from time import monotonic

import psutil
from django.db import connection

from tests import services
from tests.servers import Server
from tests.sites import use_site

from . import figures
from .driving import WARM_UP_SECONDS, drive
from .figures import row, spread, within

_SIZES = "SELECT pg_database_size(current_database()), pg_current_wal_insert_lsn() - '0/0'"


def main():
    options = _parse()
    with (
        tempfile.TemporaryDirectory(prefix="cardinal-load-") as scratch,
        services.postgresql() as database,
    ):
        shared = {
            "DATABASE_URL": f"postgresql://postgres@127.0.0.1:{database.ports[0]}/postgres",
            "CARDINAL_SECRET_KEY": secrets.token_urlsafe(48),
            "CARDINAL_BACKUPS_KEPT": "0",
        }
        use_site(Path(scratch, "driver"), **shared)
        from classroom.hosting.server import launch

        from .school import build_school

        launch.prepare()
        rooms = build_school(options.students)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # As autovacuum would have.
        connection.close()
        gc.freeze()
        with (
            Server(Path(scratch, "one"), workers=options.workers, **shared) as one,
            Server(Path(scratch, "other"), workers=options.workers, **shared) as other,
            services.nginx(one, other) as proxy,
        ):
            run = _measure([one, other], proxy, database, rooms, options)
            if errors := drive(run, options.seconds + options.after):
                print(one.log[-2000:], other.log[-2000:], file=sys.stderr)
    sys.exit(bool(errors))


def _parse():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=40, help="how long to measure both servers")
    parser.add_argument("--after", type=int, default=20, help="seconds of play after the kill")
    parser.add_argument("--workers", type=int, default=1, help="passed to each `serve`")
    options = parser.parse_args()
    if options.students < 2 or options.seconds < 1 or options.after < 5:
        parser.error("It takes at least two students, one second, and five after the kill.")
    if not services.NGINX:
        parser.error("nginx is not installed.")
    return options


async def _measure(servers, proxy, database, rooms, options):
    from .failover import Failover

    print(
        f"{options.students} students and {len(rooms)} boards on two servers, offering "
        f"{options.students / Failover.seconds_a_move:.0f} moves a second for {options.seconds} s. "
        f"Load average before play: {psutil.getloadavg()[0]:.2f}",
        flush=True,
    )
    processes = [process for server in servers for process in server.processes()]
    lesson = Failover(proxy.ports, rooms)

    def read():
        cpu = database.cpu_seconds(without=lesson.database_pid), proxy.cpu_seconds()
        return figures.Reading.of(processes), (*cpu, *map(int, lesson.ask(_SIZES)))

    await lesson.begin()
    await asyncio.sleep(WARM_UP_SECONDS)
    start, before = read()
    await asyncio.sleep(options.seconds)
    end, after = read()
    memory = await asyncio.to_thread(figures.memory, processes)
    await lesson.kill(servers[0])
    await asyncio.sleep(options.after)
    afterwards = [(lesson.killed_at, monotonic())]
    await lesson.end()

    figures.print_play(lesson, start, end)
    moves = max(len(within([(start.at, end.at)], lesson.moves)), 1)
    in_database, in_nginx, stored, logged = (
        (b - a) / moves for a, b in zip(before, after, strict=True)
    )
    row("Of those others", f"PostgreSQL {1000 * in_database:.2f} ms a move")
    row("", f"nginx {1000 * in_nginx:.2f} ms a move")
    row("Stored", f"{stored:.0f} bytes a move, and {logged:.0f} of write-ahead log")
    row("Server memory", f"{memory}, in {len(processes)} processes")
    _print_failover(lesson, afterwards)
    print(f"Errors: {dict(lesson.errors) or 0}")
    return lesson.errors


def _print_failover(lesson, span):
    reconnected = lesson.seconds_to_reconnect()
    seen = [(each.sent_at, each.seconds_until_seen) for each in lesson.news]
    print(f"After killing the server of {len(reconnected)} children")
    for how, seconds in lesson.catching_up().items():
        row(f"Back by {how}", spread(seconds))
    row("Stream back", spread([each for each in reconnected if each]))
    row("Moves sent again", spread([seconds for _at, seconds in lesson.resent]))
    row("Have moved since", f"{lesson.moved_on()} of them")
    row("Move latency", spread(within(span, lesson.moves)))
    row("Partner sees it", spread([each for each in within(span, seen) if each]))
    row("Acknowledged", f"{len(lesson.acknowledged)} moves in the whole run, {lesson.lost} lost")


if __name__ == "__main__":
    main()
