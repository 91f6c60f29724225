"""What is left of an old game's state, moves and answers, in a fifth of the room.

Stored packs must always open, so the format and `_USUAL` never change. A field that a model has
gained since its rows were packed takes its default.
"""

import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any

import msgspec
from django.db import models

Columns = dict[str, list[Any]]

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
# Text that most packs have. A game is too short for zlib to learn it from the game itself.
_USUAL = (
    '"cards":[{"rank":"A","suit":"S"},"target":"steps":[],"pieces":"hint_level":"options":{"turns":'
    '{"kind":"deal"},{"kind":"step","left":0,"operation":"+","right":1,{"kind":"skip","card":'
    '"count","more","line"],["within-5",["partners-10",["tens-ones",["within-100",["within-1000",'
    '["times-2-5-10",["times-3-4",["times-6-9",["division",["tens-times",["fraction-line",'
    '["equal-fractions",["compare-fractions",["larger-products",["like-fractions",["mixed-numbers",'
    '["decimals",["brackets",["unlike-fractions",["decimal-products",["fraction-products",'
    '"off_by_one","off_by_ten","neighboring_fact"," × ? = "," + ? = "," − "," ÷ ",'
    '{"state":{"version":1,"options":{"skill":"within-10","step":1,"focus":"","rounds":15},'
    '"hands":[[["within-20",2,"sum"]]],"suits":["CDHS"],"prizes":[[1,"C"],[2,"D"],[3,"H"],[1,"S"]],'
    '"players":[{"attempts":{"turn":16,"count":15},"plays":[[0,true],[1,true],[2,false],[3,true]]}]}'
    ',"dealt":{"seats":[[["moves":{"seat":[],"number":[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17'
    '],"version":[3,3,3,3],"data":[{"kind":"problem","card":0,"answer":"1","meaning":"1"},{"kind":'
    '"problem","card":1}],"made_by":["computer","computer","person","person"],"made_at":[]},'
    '"answers":{"seat":[],"number":[],"turn":[],"question":[],"operation":["+","-","*","/"],'
    '"left":[],"right":[],"expected":[],"given":[],"correct":[true,true,true,false],"attempt":[1,1,'
    '2],"slip":["","",""],"undone":[false,false,false],"given_away":[false,false],"skill":[],'
    '"step":[],"thought_ms":[null,null],"answered_at":[]}}'
).encode()


class Contents(msgspec.Struct):
    state: dict[str, Any]
    dealt: Any
    moves: Columns  # in the order in which they were made
    answers: Columns


class Pack(models.Model):
    """Only `games.tables.packing` writes these."""

    table = models.OneToOneField(
        "tables.GameSession", primary_key=True, on_delete=models.CASCADE, related_name="pack"
    )
    answer_count = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Pack {self.pk}"

    @property
    def contents(self) -> Contents:
        data = zlib.decompressobj(zdict=_USUAL).decompress(self.data)
        return msgspec.json.decode(data, type=Contents)

    @contents.setter
    def contents(self, contents: Contents) -> None:
        packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=_USUAL)
        self.data = packer.compress(msgspec.json.encode(contents)) + packer.flush()
        self.answer_count = len(contents.answers.get("number", ()))


def as_columns(rows: Sequence[dict[str, Any]]) -> Columns:
    """A time is stored as the microseconds since the one before."""
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    for name in filter(_is_time, columns):
        columns[name] = [
            (end - start) // _TICK for start, end in pairwise([_EPOCH, *columns[name]])
        ]
    return columns


def as_rows(columns: Columns) -> Iterator[dict[str, Any]]:
    values = (
        [_EPOCH + ticks * _TICK for ticks in accumulate(column)] if _is_time(name) else column
        for name, column in columns.items()
    )
    return (dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True))


def _is_time(name: str) -> bool:
    return name.endswith("_at")
