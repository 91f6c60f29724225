"""Ten classes in a rally at once, on loopback: python -m tests.benchmarks.load.event

docs/performance.md explains the method. Exits non-zero if an answer was lost, if there was any
other error, or unless the projector shows an answer within a second (p95).
"""

import argparse
import asyncio
from pathlib import Path

from . import figures
from .daily import answers_stored, measure_a_school
from .figures import row, spread

_WHOLE_RALLY = 450


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    add = parser.add_argument
    add("--students", type=int, default=300)
    add("--seconds", type=int, default=_WHOLE_RALLY, help="how much of the rally to play")
    add("--weeks", type=int, default=4, help="of earlier practice")
    add("--keep", type=Path, help="a folder for those weeks: built if missing, and then copied")
    add("--workers", type=int, help="passed to `serve`")
    options = parser.parse_args()
    measure_a_school(options, _measure, options.seconds)


async def _measure(server, rooms, children, options):
    from .friday import Friday

    processes, earlier = server.processes(), await asyncio.to_thread(answers_stored)
    friday = Friday(server.port, rooms, children)
    start = figures.Reading.of(processes)
    await friday.begin()
    await asyncio.sleep(options.seconds)
    end = figures.Reading.of(processes)
    await friday.end()

    stored = await asyncio.to_thread(answers_stored) - earlier
    delays = sorted(friday.delays())
    row("Answers", f"{friday.answers} acknowledged, {stored} stored")
    row("On the projector", spread(delays))
    row("Move latency", spread([seconds for _at, seconds in friday.moves]))
    for what, waits in friday.waits.items():
        row(what, spread([seconds for _at, seconds in waits]))
    figures.print_cpu(start, end, friday.answers, "answer")
    friday.errors.update("answer lost" for _lost in range(friday.answers - stored))
    if not delays or delays[int(0.95 * len(delays))] > 1:
        friday.errors["the projector is late"] += 1
    print(f"Errors: {dict(friday.errors) or 0}")
    return friday.errors


if __name__ == "__main__":
    main()
