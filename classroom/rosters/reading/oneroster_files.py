"""The CSV files in a OneRoster or School Data Sync zip, as records of the columns that we use."""

import csv
import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import PureWindowsPath

from django.utils.translation import gettext as _

from .names import fold
from .sheet import RosterError, tidy

_MAX_UNPACKED_BYTES = 50 * 1024 * 1024
_MAX_RECORDS = 200_000
_NEEDED = {
    "users.csv": ("sourcedId", "givenName", "familyName"),
    "roles.csv": ("userSourcedId", "role"),
    "classes.csv": ("sourcedId", "title"),
    "enrollments.csv": ("classSourcedId", "userSourcedId", "role"),
    "academicSessions.csv": ("sourcedId",),
}
# No other column is read, since a file can hold passwords and birth dates.
_READ = """sourcedId status enabledUser username givenName familyName identifier email role primary
    userSourcedId classSourcedId title classCode classType termSourcedIds beginDate endDate"""
# A record's key for each folded heading. Terms and School Data Sync have headings of their own.
_KEYS = {fold(key): key for key in _READ.split()} | {
    "startdate": "beginDate",
    "rolestartdate": "beginDate",
    "roleenddate": "endDate",
    "sessionsourcedids": "termSourcedIds",
}

Record = defaultdict[str, str]


def unpack_oneroster(data: bytes) -> dict[str, bytes]:
    """The files that are read, by name. Empty if this is not a OneRoster zip."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return {}
    with archive:
        members = {
            PureWindowsPath(member.filename).name.lower(): member for member in archive.infolist()
        }
        if "users.csv" not in members:
            return {}
        wanted = {name: members[name.lower()] for name in _NEEDED if name.lower() in members}
        if sum(member.file_size for member in wanted.values()) > _MAX_UNPACKED_BYTES:
            raise _too_large()
        try:
            return {name: _read(archive, member) for name, member in wanted.items()}
        except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
            raise RosterError(
                _("This zip file is damaged or has a password. Export it again.")
            ) from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # OneRoster allows only deflate, which is also the one method that unpacks no more than asked.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def read_records(file: str, text: str) -> Iterator[Record]:
    """A column that the file lacks reads as empty. Dates are as in "2027-01-28"."""
    if not text.strip():
        return
    separator = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        keys = [_KEYS.get(fold(heading)) for heading in next(reader)]
        if missing := [name for name in _NEEDED[file] if name not in keys]:
            raise RosterError(
                _("In this OneRoster file, %(file)s has no column “%(column)s”.")
                % {"file": file, "column": missing[0]}
            )
        for cells in filter(any, reader):
            if reader.line_num > _MAX_RECORDS:
                raise _too_large()
            pairs = zip(keys, cells, strict=False)
            record = defaultdict(str, {key: tidy(cell) for key, cell in pairs if key})
            for key in record.keys() & {"beginDate", "endDate"}:
                record[key] = _iso_date(record[key], file, reader.line_num)
            yield record
    except csv.Error:
        raise RosterError(
            _("In this OneRoster file, %(file)s is damaged at line %(line)s.")
            % {"file": file, "line": reader.line_num}
        ) from None


def _iso_date(cell: str, file: str, line: int) -> str:
    """Dates like 6/7/26 are refused, since a wrong reading would keep or drop the wrong child."""
    if cell.lower() in ("", "null"):
        return ""
    try:
        return date.fromisoformat(cell[:10]).isoformat()
    except ValueError:
        raise RosterError(
            _(
                "In this OneRoster file, line %(line)s of %(file)s has the date “%(date)s”, which "
                "is not written like 2027-01-28. Export it again, and do not save it in Excel."
            )
            % {"file": file, "line": line, "date": cell[:30]}
        ) from None


def _too_large() -> RosterError:
    return RosterError(_("This OneRoster file is too large. Export one school at a time."))
