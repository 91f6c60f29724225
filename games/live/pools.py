"""Keeps slow requests out of the way of moves."""

from collections.abc import Callable
from typing import TypeVar

from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def slow(view: View) -> View:
    """Mark a view that hashes a password, imports, exports, simulates or reports.

    `serve` runs such views in a process of their own, where they cannot stall a table.
    """
    view.is_slow = True  # type: ignore[attr-defined]
    return view


def is_slow(path: str) -> bool:
    try:
        match = resolve(path)
    except Resolver404:
        return False
    return match.app_name == "admin" or hasattr(match.func, "is_slow")
