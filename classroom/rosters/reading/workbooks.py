"""Reading xlsx, xls and ods.

A few hundred bytes can claim a sheet of billions of cells, and calamine aborts the whole process
when it cannot allocate them. So a short-lived process of its own does the reading.
"""

import json
import subprocess
import sys
import zipfile

from django.utils.translation import gettext as _

from . import workbook_process
from .document import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    MAX_UNPACKED_BYTES,
    Document,
    RosterError,
    Worksheet,
    make_rows,
    tidy_cell,
    too_many_rows,
)
from .workbook_process import Failure

_MAX_SECONDS = 15

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, archive: zipfile.ZipFile | None) -> Document:
    """`archive` is the same data opened as a zip, if it could be."""
    if data.startswith(_ZIP):
        _check_archive(archive)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise _error(Failure.PASSWORD)
    limits = (str(MAX_ROWS + MAX_TITLE_ROWS), str(MAX_COLUMNS))
    try:
        process = subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, *limits],
            input=data,
            capture_output=True,
            timeout=_MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise _error(Failure.TOO_LARGE) from None
    if process.returncode:
        too_large = b"memory allocation" in process.stderr or b"Cell limit" in process.stderr
        raise _error(Failure.TOO_LARGE if too_large else process.returncode)
    worksheets = json.loads(process.stdout)
    return Document(
        tuple(Worksheet(tidy_cell(title), make_rows(rows)) for title, rows in worksheets)
    )


def _check_archive(archive: zipfile.ZipFile | None) -> None:
    if not archive:
        raise _error(Failure.DAMAGED)
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise RosterError(
            _("This spreadsheet unpacks to more than %(limit)s MB. Save just your class as CSV.")
            % {"limit": MAX_UNPACKED_BYTES // 1024**2}
        )
    if not any(member.filename.startswith(("xl/", "xl\\", "content.xml")) for member in members):
        raise RosterError(
            _(
                "This is a zip file or a document, not a spreadsheet that can be read. "
                "Use CSV, xlsx, xls or ods, or paste the names."
            )
        )


def _error(failure: int) -> RosterError:
    match failure:
        case Failure.TOO_MANY_ROWS:
            return too_many_rows()
        case Failure.TOO_LARGE:
            return RosterError(
                _("This spreadsheet has too many cells. Copy just your class into a new one.")
            )
        case Failure.PASSWORD:
            return RosterError(_("This spreadsheet has a password. Save a copy without one."))
    return RosterError(
        _("This file is damaged or is not a spreadsheet. Save it again, or paste the names.")
    )
