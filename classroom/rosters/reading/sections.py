"""Which sections a cell names: "A", "A;B", "A and B" or "A, B, and C"."""

import re
from collections.abc import Iterable
from itertools import chain
from unicodedata import normalize

from django.utils.translation import gettext as _

from .document import RosterError
from .roster import MAX_NAME_LENGTH

_JOINT = re.compile(r"(,? (?:and|y|et|und) |, ?)")
_MOST_JOINTS = 30

SectionsByCell = dict[str, tuple[str, ...]]


def section_key(section: str) -> str:
    """Choosing "Blue" must not miss the child in "BLUE"."""
    return normalize("NFKC", section[:MAX_NAME_LENGTH]).casefold().rstrip(".")


def read_sections(cells: Iterable[str], *, are_lists: bool) -> SectionsByCell:
    """The sections in each cell, each spelled as it first was.

    "Art and Music" or "Adult, Pat" can be one section. So a cell is divided only where the rest of
    the column shows its parts to be sections, or the heading says that the cells `are_lists`.
    """
    distinct = list(dict.fromkeys(cells))
    if any(";" in cell for cell in distinct):
        parts = {cell: cell.split(";") for cell in distinct}
    else:
        known = set(map(section_key, distinct))
        # In "A and B" beside "B and C", B is a section though nobody is in it alone.
        pairs = [cell.split(" and ") for cell in distinct if cell.count(" and ") == 1]
        known |= {section_key(a) for a, _b in pairs} & {section_key(b) for _a, b in pairs}
        # What one cell is found to hold may show how another divides.
        for _pass in range(3):
            parts = {cell: _divide(cell, known, are_lists) for cell in distinct}
            known |= {section_key(part.strip()) for part in chain(*parts.values())}
    spellings: dict[str, str] = {}
    return {
        cell: tuple(
            dict.fromkeys(
                spellings.setdefault(section_key(name), name[:MAX_NAME_LENGTH])
                for part in parts[cell]
                if (name := part.strip())
            )
        )
        for cell in distinct
    }


def only_section(section: str, sections_in: SectionsByCell) -> SectionsByCell:
    """As if the list had no other section."""
    key = section_key(section)
    spellings = [name for name in chain(*sections_in.values()) if section_key(name) == key]
    if spellings:
        cells = {cell for cell, names in sections_in.items() if spellings[0] in names}
    else:  # It may be part of a cell that was not divided.
        cells = {cell for cell in sections_in if key in map(section_key, _JOINT.split(cell)[::2])}
    if not cells:
        raise RosterError(_("This list has no section called “%(name)s”.") % {"name": section})
    name = spellings[0] if spellings else section
    return {cell: (name,) if cell in cells else () for cell in sections_in}


def _divide(cell: str, known: set[str], are_lists: bool) -> list[str]:
    pieces = _JOINT.split(cell, _MOST_JOINTS)  # names, with the joints between them
    # The longest stretch that is another child's whole cell stays together, or divides as theirs.
    for length in range(len(pieces) - 2, 0, -2):
        for start in range(0, len(pieces) - length + 1, 2):
            stretch = "".join(pieces[start : start + length])
            if stretch and section_key(stretch) in known:
                before, after = pieces[: max(start - 1, 0)], pieces[start + length + 1 :]
                return [
                    *_divide("".join(before), known, True),
                    *_divide(stretch, known, are_lists),
                    *_divide("".join(after), known, True),
                ]
    if ", and " in pieces:
        return pieces[::2]
    return cell.split(",") if are_lists else [cell]
