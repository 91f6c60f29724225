import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN = 5


@contextmanager
def reporting(step: str) -> Iterator[None]:
    """Say that a long step is still going, so that nobody takes it for a hang."""
    is_done = threading.Event()

    def report() -> None:
        for seconds in count(_SECONDS_BETWEEN, _SECONDS_BETWEEN):
            if is_done.wait(_SECONDS_BETWEEN):
                return
            logger.info("%s: %d s so far. It is safe to stop.", step, seconds)

    threading.Thread(target=report, daemon=True).start()
    try:
        yield
    finally:
        is_done.set()
