"""Keeps slow requests and jobs out of the way of moves."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

_LONGEST_CACHED = 100
_REST = 3  # times the work


def slow(view: View) -> View:
    """Mark a view that hashes a password, imports, exports, simulates or reports.

    `serve` runs such views in a process of their own, where they cannot stall a table.
    """
    view.is_slow = True  # type: ignore[attr-defined]
    return view


@contextmanager
def giving_way() -> Iterator[None]:
    """Around each transaction of a long job. It then rests, so that moves can be saved.

    SQLite's one lock has no queue, and a waiter only finds it free by trying again.
    """
    began = time.monotonic()
    yield
    time.sleep(_REST * (time.monotonic() - began))


def is_slow(path: str) -> bool:
    # A table's few addresses come again and again. Anyone can send long ones, to fill memory.
    return _is_slow(path) if len(path) < _LONGEST_CACHED else _is_slow.__wrapped__(path)


@lru_cache(maxsize=4096)
def _is_slow(path: str) -> bool:
    try:
        match = resolve(path)
    except Resolver404:
        return False
    return match.app_name == "admin" or hasattr(match.func, "is_slow")
