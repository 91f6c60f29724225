"""How numbers are written, so that every page and file gives the same ones."""

from typing import overload


@overload
def rounded(score: float) -> int: ...
@overload
def rounded(score: None) -> None: ...
def rounded(score: float | None) -> int | None:
    """A score to the nearest whole number, with halves going up as in `floatformat`."""
    return None if score is None else int(score + 0.5)


def printed(exact: str) -> str:
    """A stored number, such as "-7/2", with a true minus sign."""
    return exact.replace("-", "−")
