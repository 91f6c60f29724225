from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_QUIET_SECONDS = 1


def take(items: Iterable[Item], count: int, unit: str, *, quiet: bool = False) -> Iterable[Item]:
    """The first `count`. If they take a while and stderr is a terminal, it shows a bar."""
    return tqdm(
        islice(items, count),
        total=count,
        unit=f" {unit}",
        unit_scale=True,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=quiet or None,  # None leaves it to whether stderr is a terminal.
    )
