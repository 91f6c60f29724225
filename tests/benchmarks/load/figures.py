"""Measuring the server's processes, and printing what a lesson recorded."""

import os
import time
from time import monotonic
from typing import NamedTuple

import psutil

_MEGABYTE = 1_000_000


class Reading(NamedTuple):
    """The clock, and the CPU seconds used by each server process, the driver and the machine."""

    at: float
    server: list[float]
    driver: float
    machine: float

    @classmethod
    def of(cls, processes):
        used = [sum(process.cpu_times()[:2]) for process in processes]
        machine = psutil.cpu_times()
        busy = machine.user + machine.system + getattr(machine, "nice", 0)
        return cls(monotonic(), used, time.process_time(), busy)


def memory(processes):
    """PSS counts a page that processes share once in all, where RSS counts it in each."""
    sizes = [process.memory_full_info() for process in processes]
    kinds = [kind for kind in ("pss", "rss") if hasattr(sizes[0], kind)]
    totals = {kind: sum(getattr(size, kind) for size in sizes) / _MEGABYTE for kind in kinds}
    return ", ".join(f"{total:.0f} MB {kind.upper()}" for kind, total in totals.items())


def print_play(lesson, start, end):
    span, seconds = [(start.at, end.at)], end.at - start.at
    moves = within(span, lesson.moves)
    seen = [(each.sent_at, each.seconds_until_seen) for each in lesson.news]
    fetches = within(span, [each for page in lesson.pages for each in page.refreshes])
    boards = within(span, [each for page in lesson.boards for each in page.refreshes])
    row("Moves", f"{len(moves) / seconds:.1f} a second, {len(moves)} in all")
    row("Move latency", spread(moves))
    row("Partner sees it", spread([each for each in within(span, seen) if each]))
    row("Table refreshes", f"{len(fetches) / seconds:.1f} a second; {spread(fetches)}")
    row("Board refreshes", f"{len(boards) / seconds:.1f} a second; {spread(boards)}")
    row("Play again", f"{sum(start.at <= at < end.at for at in lesson.rematches)} taps")
    print_cpu(start, end, len(moves), "move")


def print_cpu(start, end, count, unit):
    seconds = end.at - start.at
    used = [after - before for before, after in zip(start.server, end.server, strict=True)]
    shares = " + ".join(f"{each / seconds:.2f}" for each in used)
    row("Server CPU", f"{1000 * sum(used) / max(count, 1):.2f} ms a {unit}")
    row("", f"{sum(used) / seconds:.2f} of {os.cpu_count()} cores, by process {shares}")
    row("Driver CPU", f"{(end.driver - start.driver) / seconds:.2f} cores")
    others = end.machine - start.machine - sum(used) - (end.driver - start.driver)
    row("Other programs", f"{max(others, 0) / seconds:.2f} cores")


def print_disturbance(lesson, what, spans, quiet):
    moves, usual = within(spans, lesson.moves), within([quiet], lesson.moves)
    took = sum(end - start for start, end in spans) / len(spans)
    print(f"While {what} ({len(spans)} times, {took:.1f} s each)")
    row("Move latency", spread(moves))
    if moves:
        ratios = [_quantile(moves, share) / _quantile(usual, share) for share in (0.5, 0.95)]
        row("Against quiet", "p50 {:.2f} times, p95 {:.2f} times".format(*ratios))


def row(name, value):
    print(f"  {name:<17}{value}")


def within(spans, timings):
    return [seconds for at, seconds in timings if any(start <= at < end for start, end in spans)]


def _quantile(samples, share):
    return sorted(samples)[min(int(share * len(samples)), len(samples) - 1)]


def spread(samples):
    if not samples:
        return "none"
    shares = {"p50": 0.5, "p95": 0.95, "p99": 0.99, "worst": 1}
    parts = [f"{name} {1000 * _quantile(samples, share):.1f}" for name, share in shares.items()]
    return f"{', '.join(parts)} ms (n = {len(samples)})"
