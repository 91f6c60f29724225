"""A school playing on the real server, on loopback: python -m tests.benchmarks.load

docs/performance.md explains the method. Exits non-zero if there was any error.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
from pathlib import Path
from time import monotonic

import psutil
from django.db import connection

from tests.servers import Server
from tests.sites import use_site

from . import figures
from .driving import WARM_UP_SECONDS, drive

REST_SECONDS = 2
DISTURBED_SECONDS = 10


def main():
    with tempfile.TemporaryDirectory(prefix="cardinal-load-") as scratch:
        folder = Path(scratch, "data")
        use_site(folder)
        from classroom.hosting.server import launch

        from .disturbances import DISTURBANCES
        from .school import build_school

        options = _parse(DISTURBANCES)
        launch.prepare()
        rooms = build_school(options.students)
        disturbances = {DISTURBANCES[key].__doc__: DISTURBANCES[key]() for key in options.during}
        connection.close()
        gc.freeze()
        streams = "off" if options.baseline else "on"
        with Server(folder, workers=options.workers, CARDINAL_STREAMS=streams) as server:
            run = _measure(server, rooms, disturbances, options)
            errors = drive(run, options.seconds)
            if errors:
                print(server.log[-4000:], file=sys.stderr)
    sys.exit(bool(errors))


def _parse(disturbances):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.load", description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=60, help="how long to measure quiet play")
    parser.add_argument("--workers", type=int, help="passed to `serve`")
    parser.add_argument("--baseline", action="store_true", help="no streams: pages poll")
    parser.add_argument(
        "--during", nargs="+", default=[], choices=disturbances, help="then do these during play"
    )
    options = parser.parse_args()
    if options.students < 2 or options.seconds < 1:
        parser.error("It takes at least two students and one second.")
    return options


async def _measure(server, rooms, disturbances, options):
    from .lesson import SECONDS_A_MOVE, Lesson

    print(
        f"{options.students} students and {len(rooms)} boards on "
        f"{'one-second polling' if options.baseline else 'streams'}, offering "
        f"{options.students / SECONDS_A_MOVE:.0f} moves a second for {options.seconds} s. "
        f"Load average before play: {psutil.getloadavg()[0]:.2f}",
        flush=True,
    )
    processes = server.processes()
    lesson = Lesson(server.port, rooms)
    await lesson.begin()
    await asyncio.sleep(WARM_UP_SECONDS)
    start = figures.Reading.of(processes)
    await asyncio.sleep(options.seconds)
    end = figures.Reading.of(processes)
    memory = await asyncio.to_thread(figures.memory, processes)
    spans = {what: await _repeat(run, server.port) for what, run in disturbances.items()}
    await lesson.end()

    figures.print_play(lesson, start, end)
    figures.row("Server memory", f"{memory}, in {len(processes)} processes")
    for what, each in spans.items():
        figures.print_disturbance(lesson, what, each, quiet=(start.at, end.at))
    if spans:
        print(f"Server memory afterwards: {figures.memory(processes)}")
    print(f"Errors: {dict(lesson.errors) or 0}")
    return lesson.errors


async def _repeat(disturbance, port):
    """When it ran: as often as it takes for enough moves to fall within it, up to twenty times."""
    spans = []
    while sum(end - start for start, end in spans) < DISTURBED_SECONDS and len(spans) < 20:
        await asyncio.sleep(REST_SECONDS)
        started = monotonic()
        await disturbance(port)
        spans.append((started, monotonic()))
    return spans


if __name__ == "__main__":
    main()
