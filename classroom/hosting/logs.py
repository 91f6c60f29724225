"""Logs that say where something failed without saying for whom."""

import logging
import traceback

from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import OperationalError
from django.http import HttpRequest

# These describe the machine. Any other exception may quote a name or a secret that it was given.
_SAFE_TO_QUOTE = (OperationalError, ImproperlyConfigured, ImportError)


class DiscreetFormatter(logging.Formatter):
    """Gives a request's route instead of its path, and tracebacks without their messages."""

    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}"
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            return f"{heading}: Refused an unknown host name. Is CARDINAL_PUBLIC_URL set to it?"
        return f"{heading}: {_message(record)}{_traceback(error) if error else ''}"


def _message(record: logging.LogRecord) -> str:
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest):
        route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
        return f"{getattr(record, 'status_code', '')} {request.method} {route}"
    if record.name == "asyncio":
        # The later lines are reprs of tasks, with their arguments and results.
        return record.getMessage().partition("\n")[0]
    return record.getMessage().strip()


def _traceback(error: BaseException) -> str:
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "".join(_describe(link) for link in reversed(chain))


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    detail = ""
    if isinstance(error, _SAFE_TO_QUOTE):
        detail = ": " + str(error).partition("\n")[0]
    elif isinstance(error, OSError) and error.strerror:
        detail = f": {error.strerror}"
    return f"\nTraceback (most recent call last):\n{frames}{type(error).__name__}{detail}"
