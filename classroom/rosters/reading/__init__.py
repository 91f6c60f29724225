"""Reading class lists as teachers really have them. Nothing here stores anything.

`read_file` or `read_text` gives a `Sheet` of cells, and `find_students` finds the children in it.
"""

from .files import ENCODINGS, read_file
from .roster import (
    MAX_NAME_LENGTH,
    Column,
    ColumnsUnclear,
    LeftOut,
    Reason,
    Role,
    Roster,
    RosterStudent,
)
from .sheet import MAX_BYTES, MAX_ROWS, RosterError, Sheet
from .students import find_students
from .text import read_text

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_NAME_LENGTH",
    "MAX_ROWS",
    "Column",
    "ColumnsUnclear",
    "LeftOut",
    "Reason",
    "Role",
    "Roster",
    "RosterError",
    "RosterStudent",
    "Sheet",
    "find_students",
    "read_file",
    "read_text",
]
