"""A school starting its daily practice, on loopback: python -m tests.benchmarks.load.daily

docs/performance.md explains the method. Exits non-zero if there was any error.
"""

import argparse
import asyncio
import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path
from time import monotonic

import psutil
from django.db import connection

from tests.servers import Server
from tests.sites import use_site

from . import figures
from .driving import drive
from .figures import row, spread, within

_WAITS = ("Home", "Starting", "Next")


def main():
    options = _parse()
    measure_a_school(options, _measure, options.arrival + options.seconds)


def measure_a_school(options, measure, seconds):
    """Build the school's history, serve it, and exit by whether `measure` returned errors."""
    with tempfile.TemporaryDirectory(prefix="cardinal-load-") as scratch:
        folder = Path(scratch, "data")
        is_kept = options.keep and options.keep.exists()
        if is_kept:
            shutil.copytree(options.keep, folder)
        use_site(folder)
        from classroom.hosting import data_folder, schema, shrinking

        from . import year

        data_folder.create()
        data_folder.keep_key()
        schema.migrate()
        shrinking.allow()
        if not is_kept:
            began = monotonic()
            year.build(options.students, options.weeks)
            connection.close()
            print(f"Built the year in {monotonic() - began:.0f} s", flush=True)
            if options.keep:
                shutil.copytree(folder, options.keep)
        if not options.seconds:
            return
        rooms, children = year.sign_in(options.students)
        print(year.describe())
        connection.close()
        if hasattr(os, "sync"):
            os.sync()  # Or the server's first commits would wait for the whole copy.
        gc.freeze()
        with Server(folder, workers=options.workers, CARDINAL_BACKUPS_KEPT="0") as server:
            if errors := drive(measure(server, rooms, children, options), seconds):
                print(server.log[-4000:], file=sys.stderr)
    sys.exit(bool(errors))


def _parse():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    add = parser.add_argument
    add("--students", type=int, default=1000)
    add("--arrival", type=int, default=60, help="the seconds within which they all start")
    add("--seconds", type=int, default=90, help="how long to go on after that; 0 only builds")
    add("--pace", type=float, default=5, help="a child's seconds for an answer")
    add("--weeks", type=int, default=36, help="of earlier practice")
    add("--keep", type=Path, help="a folder for the year: built if missing, and then copied")
    add("--workers", type=int, help="passed to `serve`")
    options = parser.parse_args()
    if min(options.students, options.arrival, options.weeks - 1) < 1 or options.pace <= 0:
        parser.error("It takes at least one student, one second, two weeks and some pace.")
    return options


async def _measure(server, rooms, children, options):
    from .morning import Morning

    print(
        f"{len(children)} students and {len(rooms)} boards, starting within {options.arrival} s. "
        f"Load average before play: {psutil.getloadavg()[0]:.2f}",
        flush=True,
    )
    processes, earlier = server.processes(), await asyncio.to_thread(answers_stored)
    morning = Morning(server.port, rooms, children, options.arrival)
    morning.seconds_a_move = options.pace
    await morning.begin()
    start = figures.Reading.of(processes)
    await asyncio.sleep(options.arrival)
    arrived = figures.Reading.of(processes)
    await asyncio.sleep(options.seconds)
    end = figures.Reading.of(processes)
    memory = await asyncio.to_thread(figures.memory, processes)
    await morning.end()

    print(f"While they arrive ({options.arrival} s)")
    _print_span(morning, start, arrived)
    print(f"Afterwards ({options.seconds} s)")
    _print_span(morning, arrived, end)
    row("Server memory", f"{memory}, in {len(processes)} processes")
    stored = await asyncio.to_thread(answers_stored) - earlier
    row("Answers", f"{morning.answers} acknowledged, {stored} stored")
    morning.errors.update("answer lost" for _lost in range(morning.answers - stored))
    print(f"Errors: {dict(morning.errors) or 0}")
    return morning.errors


def answers_stored():
    from games.tables.models import Answer

    return Answer.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def _print_span(morning, start, end):
    span = [(start.at, end.at)]
    timings = {what: morning.waits[what] for what in _WAITS} | {"Move latency": morning.moves}
    taps = {what: seconds for what, each in timings.items() if (seconds := within(span, each))}
    count = sum(map(len, taps.values()))
    row("Taps", f"{count / (end.at - start.at):.1f} a second, {count} in all")
    for what, seconds in taps.items():
        row(what, spread(seconds))
    boards = [each for page in morning.boards for each in page.refreshes]
    row("Board refreshes", spread(within(span, boards)))
    figures.print_cpu(start, end, count, "tap")


if __name__ == "__main__":
    main()
