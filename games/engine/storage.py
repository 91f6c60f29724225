"""States, moves and options as JSON data. A fraction is stored as a string, such as "7/2"."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

import msgspec

from .arithmetic import Value, exact

State = TypeVar("State")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class UnreadableState(ValueError):
    """A saved game is damaged, or comes from a later release."""


def to_data(obj: object) -> Any:
    """Plain dicts, lists, strings and numbers, just as they come back from a JSON column."""
    return msgspec.json.decode(_ENCODER.encode(obj))


def from_data(data: object, type: Any) -> Any:
    """Read what `to_data` wrote as a `type`, or raise `msgspec.ValidationError`."""
    return msgspec.convert(data, type, dec_hook=_decode)


class StateFormat(Generic[State]):
    """How one game's states are saved.

    To change a state's shape, add an upgrade: a function from the last version's data to the
    new one's. That raises the version by one.
    """

    def __init__(self, state_type: type[State], upgrades: Sequence[Upgrade] = ()) -> None:
        self.state_type = state_type
        self.upgrades = upgrades
        self.version = len(upgrades) + 1

    def dump(self, state: State) -> dict[str, Any]:
        return {"version": self.version, **to_data(state)}

    def load(self, data: dict[str, Any]) -> State:
        version = data.get("version")
        if not isinstance(version, int) or version < 1:
            raise UnreadableState("This saved game has no format version.")
        if version > self.version:
            raise UnreadableState(
                f"This game was saved by a newer release of Cardinal, in format {version}. "
                f"This release reads up to format {self.version}."
            )
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        try:
            state: State = from_data(data, self.state_type)
        except msgspec.ValidationError as error:
            raise UnreadableState(f"This saved game is damaged: {error}") from error
        return state


def before_skills(data: dict[str, Any]) -> dict[str, Any]:
    """Upgrades format 1 of Quad and Beat the Dealer, which were always played from a shuffle."""
    return {**data, "dealt": None}


def _encode(obj: object) -> str:
    if not isinstance(obj, Fraction):
        raise NotImplementedError(f"A {type(obj).__name__} cannot be stored.")
    return str(obj)


def _decode(type: object, text: object) -> Value:
    if type is Value and isinstance(text, int | str):
        return text if isinstance(text, int) else exact(_read_fraction(text))
    if type is not Fraction or not isinstance(text, str):
        raise TypeError(f"Expected a fraction as a string, got {text!r}")
    return _read_fraction(text)


# Every request reads the same few dozen numbers, and parsing one is slow.
@lru_cache(maxsize=1024)
def _read_fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    if int(denominator or 1) == 0:
        raise ValueError(f"{text} is not a number")
    return Fraction(int(numerator), int(denominator or 1))


_ENCODER = msgspec.json.Encoder(enc_hook=_encode)
