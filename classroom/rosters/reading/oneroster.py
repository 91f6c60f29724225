"""Joining the CSV files of a OneRoster or School Data Sync zip into a row for each person.

A child is put in the classes that they are in today, or else in those that they start next.
"""

import csv
import io
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain
from pathlib import PureWindowsPath

from django.utils import timezone
from django.utils.translation import gettext as _

from .document import MAX_ROWS, MAX_UNPACKED_BYTES, RosterError, Worksheet, make_rows, tidy_cell
from .names import bare
from .sections import section_key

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
# A record's key for each `bare` heading. Terms and School Data Sync have headings of their own.
_KEYS = {bare(key): key for key in _READ.split()} | {
    "startdate": "beginDate",
    "rolestartdate": "beginDate",
    "roleenddate": "endDate",
    "sessionsourcedids": "termSourcedIds",
}
_USER_COLUMNS = "sourcedId status enabledUser username givenName familyName identifier email role"
_NEVER = "9999-12-31"

Record = defaultdict[str, str]
_Records = dict[str, list[Record]]


def unpack_oneroster(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """The files that are read, by name. Empty if this is not a OneRoster zip."""
    members = {PureWindowsPath(info.filename).name.lower(): info for info in archive.infolist()}
    if "users.csv" not in members:
        return {}
    wanted = {name: members[name.lower()] for name in _NEEDED if name.lower() in members}
    if sum(member.file_size for member in wanted.values()) > MAX_UNPACKED_BYTES:
        raise _too_large()
    try:
        return {name: _unpack(archive, member) for name, member in wanted.items()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        message = _("This zip file is damaged or has a password. Export it again.")
        raise RosterError(message) from None


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # OneRoster allows only deflate, which is also the one method that unpacks no more than asked.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def read_oneroster(texts: dict[str, str]) -> Worksheet:
    files = {name: list(_read_records(name, texts.get(name, ""))) for name in _NEEDED}
    today = timezone.localdate().isoformat()
    users = {user["sourcedId"]: user for user in files["users.csv"]}
    roles, gone = _roles(files, today)
    students = {person for person in users if roles[person] == "student"}
    if not students:
        raise RosterError(
            _("Nobody in this OneRoster file has the role of student. Is roles.csv missing?")
        )
    enrollments, teaching = _enrollments(files, today)
    gone |= {person for person in students if person in enrollments and not enrollments[person]}
    if students <= gone:
        raise RosterError(
            _("Every enrollment in this OneRoster file has ended. Export it for the new term.")
        )

    attended = {enrollment["classSourcedId"] for enrollment in chain(*enrollments.values())}
    titles = _titles([record for record in files["classes.csv"] if record["sourcedId"] in attended])
    order = {key: position for position, key in enumerate(titles)}
    teachers = {key: _teacher(teaching.get(key, []), users) for key in titles}
    # Parents, staff and leavers are shown as left out, unless they would make the list too long.
    choices = (users, students)
    shown = next((people for people in choices if len(people) <= MAX_ROWS), students - gone)
    rows = [(1, [*_USER_COLUMNS.split(), "class", "teacher"])]
    for number, user in enumerate(files["users.csv"], 2):
        person = user["sourcedId"]
        if person not in shown:
            continue
        user["role"] = roles[person] or "none"
        if person in gone:
            user["status"] = "inactive"
        theirs = {enrollment["classSourcedId"] for enrollment in enrollments.get(person, [])}
        classes = sorted(theirs & order.keys(), key=order.__getitem__)
        cells = [user[column] for column in _USER_COLUMNS.split()]
        cells.append("".join(f"{titles[key]};" for key in classes))
        cells.append("".join(f"{teachers[key]};" for key in classes))
        rows.append((number, cells))
    return Worksheet("", make_rows(rows))


def _next_day(today: str, *records: Record) -> str:
    """The first day from today on that is within the dates of all these records, or `_NEVER`."""
    if any(record["status"].lower() in ("tobedeleted", "inactive") for record in records):
        return _NEVER
    first = max(today, *(record["beginDate"] for record in records))
    end = min(record["endDate"] or _NEVER for record in records)  # the day after the last
    return first if first < end else _NEVER


def _roles(files: _Records, today: str) -> tuple[dict[str, str], set[str]]:
    """Each person's role, and the students whose every role has ended."""
    roles = {user["sourcedId"]: user["role"].lower() for user in files["users.csv"]}
    former = set()
    for record in files["roles.csv"]:
        person, role = record["userSourcedId"], record["role"].lower()
        if _next_day(today, record) != _NEVER:
            roles[person] = "student" if roles.get(person) == "student" else role
        elif role == "student":
            former.add(person)
    gone = {person for person in former if not roles.get(person)}
    return roles | dict.fromkeys(gone, "student"), gone


def _enrollments(files: _Records, today: str) -> tuple[_Records, _Records]:
    """The present or next enrollments: students' by their id, and teachers' by their class's."""
    terms = {term["sourcedId"]: term for term in files["academicSessions.csv"]}
    classes = {record["sourcedId"]: record for record in files["classes.csv"]}
    undated = Record(str)

    def start(enrollment: Record) -> str:
        school_class = classes.get(enrollment["classSourcedId"], undated)
        return min(
            _next_day(today, enrollment, school_class, terms.get(key.strip(), undated))
            for key in school_class["termSourcedIds"].split(",")
        )

    def soonest(enrollments: list[Record]) -> list[Record]:
        first = min(map(start, enrollments))
        return [enrollment for enrollment in enrollments if start(enrollment) == first != _NEVER]

    by_student, by_class = defaultdict(list), defaultdict(list)
    for enrollment in files["enrollments.csv"]:
        if enrollment["role"].lower() == "student":
            by_student[enrollment["userSourcedId"]].append(enrollment)
        elif enrollment["role"].lower() == "teacher":
            by_class[enrollment["classSourcedId"]].append(enrollment)
    return (
        {person: soonest(enrollments) for person, enrollments in by_student.items()},
        {key: soonest(enrollments) for key, enrollments in by_class.items()},
    )


def _teacher(enrollments: list[Record], users: dict[str, Record]) -> str:
    """The primary teacher, or else the first, as in "Pat Adult <pat@school.example>"."""
    for enrollment in sorted(enrollments, key=lambda record: record["primary"].lower() != "true"):
        if user := users.get(enrollment["userSourcedId"]):
            address = f"<{user['email']}>" if user["email"] else ""
            return f"{user['givenName']} {user['familyName']} {address}".replace(";", ",")
    return ""


def _titles(classes: list[Record]) -> dict[str, str]:
    """A different title for each class, by its id. Homerooms come first."""
    classes.sort(key=lambda school_class: school_class["classType"].lower() != "homeroom")
    plain = {
        record["sourcedId"]: record["title"].replace(";", ",")[:60] or record["sourcedId"]
        for record in classes
    }
    titles = dict(plain)
    for detail in ("classCode", "sourcedId"):
        uses = Counter(map(section_key, titles.values()))
        for school_class in classes:
            key = school_class["sourcedId"]
            if uses[section_key(titles[key])] > 1 and school_class[detail]:
                titles[key] = f"{plain[key]} ({school_class[detail][-16:].replace(';', ',')})"
    return titles


def _read_records(file: str, text: str) -> Iterator[Record]:
    """A column that the file lacks reads as empty. Dates are as in "2027-01-28"."""
    if not text.strip():
        return
    separator = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        keys = [_KEYS.get(bare(heading)) for heading in next(reader)]
        if missing := [name for name in _NEEDED[file] if name not in keys]:
            raise RosterError(
                _("In this OneRoster file, %(file)s has no column “%(column)s”.")
                % {"file": file, "column": missing[0]}
            )
        for cells in filter(any, reader):
            if reader.line_num > _MAX_RECORDS:
                raise _too_large()
            pairs = zip(keys, cells, strict=False)
            record = defaultdict(str, {key: tidy_cell(cell) for key, cell in pairs if key})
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
