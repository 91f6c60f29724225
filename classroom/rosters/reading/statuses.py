"""Whether a row's status says that the child is still enrolled."""

import re

from .columns import Table
from .headings import STUDENT, Clue
from .names import fold, words
from .sheet import Row

# These patterns are for lowercase words without accents, with one space between them.
_ENROLLED = (
    "(currently |re ?)?(active|current|enroll?ed|attending|registered|on roll"
    "|activ[oa]|ativ[oa]|actif|aktiv|matriculad[oa]|inscrit[eoa]?)"
)
_HERE = re.compile(
    f"(({STUDENT}) )?{_ENROLLED}|(active |new )?({STUDENT})|new|returning|transfer(red)? ?in|yes"
)
_GONE = re.compile(
    r"(?<!not )\b("
    f"((not?|non|no ?longer|nicht|nao|previously|formerly|un) ?|in|dis){_ENROLLED}"
    "|withdr|dropped|drop ?out|transferred(?! in| from)|transfer ?out|exited|^left|leaver|off roll"
    "|moved( away| out|$)|no ?show|graduated|^graduate$|alumn(i|us)|former|exclu[ds]|expel"
    "|suspend|deceased|died|(tobe)?deleted|removed|archived|disabled|terminated"
    "|baja|retirad|trasladad|egresad|graduad|expulsad|fallecid"
    "|radie|sortie?$|decede"
    "|abgemeldet|ausgetreten|abgegangen|verstorben"
    "|transferid|desistente|evadid|falecid)"
)
_NO = {"false", "no", "n", "0", "non", "nein", "nao", "falso", "faux", "falsch"}


def has_gone(row: Row, table: Table) -> bool:
    disabled = any(fold(row.cell(column)) in _NO for column in table.clues.get(Clue.ENABLED, []))
    return disabled or any(_means_gone(*status) for status in _statuses(row, table))


def unknown_status(row: Row, table: Table) -> str:
    """The row's status as written, if it is not known to mean either enrolled or gone."""
    for heading, status in _statuses(row, table):
        # "State" is more often part of an address, and nobody should be asked what "TX" means.
        if heading != "state" and _means_gone(heading, status) is None:
            return status
    return ""


def _statuses(row: Row, table: Table) -> list[tuple[str, str]]:
    """Each status in the row, after its folded heading."""
    return [
        (fold(table.headings[column]), row.cell(column))
        for column in table.clues.get(Clue.STATUS, [])
        if fold(row.cell(column))
    ]


def _means_gone(heading: str, status: str) -> bool | None:
    # PowerSchool's Enroll_Status is 0 for active, and above that for the ways of leaving.
    if heading.endswith("enrollstatus") and status[0].isdigit():
        return status[0] != "0"
    plain = " ".join(words(status))
    if _HERE.fullmatch(plain):
        return False
    return True if _GONE.search(plain) else None
