"""A OneRoster 1.1 or 1.2 zip, whose files are joined into one list with a row for each person."""

import csv
import io
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import PureWindowsPath

from django.utils import timezone
from django.utils.translation import gettext as _

from .names import fold
from .sections import section_key
from .sheet import MAX_ROWS, Page, RosterError, Sheet, make_rows, tidy

_MAX_UNPACKED_BYTES = 50 * 1024 * 1024
_MAX_RECORDS = 200_000
# Nothing else of a person is read.
_KEPT = (
    "sourcedId",
    "status",
    "enabledUser",
    "username",
    "givenName",
    "familyName",
    "identifier",
    "email",
)
_NEEDED = {
    "users.csv": ("sourcedId", "givenName", "familyName"),
    "roles.csv": ("userSourcedId", "role"),
    "classes.csv": ("sourcedId", "title"),
    "enrollments.csv": ("classSourcedId", "userSourcedId", "role"),
}
_READ = {*_KEPT, *chain(*_NEEDED.values()), "classCode", "classType", "endDate", "primary"}

_Record = defaultdict[str, str]


def read_oneroster(texts: dict[str, str]) -> Sheet:
    files = {name: list(_records(name, text)) for name, text in texts.items()}
    users = files["users.csv"]
    roles = {user["sourcedId"]: user["role"] for user in users}
    for role in filter(_is_current, files.get("roles.csv", [])):
        if roles.get(role["userSourcedId"], "").lower() != "student":
            roles[role["userSourcedId"]] = role["role"]
    students = {person for person, role in roles.items() if role.lower() == "student"}
    if not students:
        raise RosterError(
            _("Nobody in this OneRoster file has the role of student. Is roles.csv missing?")
        )

    classes = _classes_by_student(files)
    rows = [(1, [*_KEPT, "role", "class", "teacher"])]
    for number, user in enumerate(users, 2):
        person = user["sourcedId"]
        # Parents and staff are shown as left out, unless they would make the list too long.
        if person in students or len(users) <= MAX_ROWS:
            cells = [*(user[name] for name in _KEPT), roles[person] or "none"]
            cells.append("".join(f"{title};" for title, _teacher in classes[person]))
            cells.append("".join(f"{teacher};" for _title, teacher in classes[person]))
            rows.append((number, cells))
    return Sheet((Page("", make_rows(rows)),))


def _classes_by_student(files: dict[str, list[_Record]]) -> dict[str, list[tuple[str, str]]]:
    """The title and the teacher of each class that they are in."""
    users = {user["sourcedId"]: user for user in files["users.csv"]}
    teachers: dict[str, str] = {}
    students = defaultdict(set)
    for place in filter(_is_current, files.get("enrollments.csv", [])):
        key, person, role = place["classSourcedId"], place["userSourcedId"], place["role"].lower()
        if role == "student":
            students[key].add(person)
        leads = key not in teachers or place["primary"].lower() == "true"
        if role == "teacher" and leads and (user := users.get(person)):
            address = f"<{user['email']}>" if user["email"] else ""
            teachers[key] = f"{user['givenName']} {user['familyName']} {address}"
    classes = defaultdict(list)
    for key, title in _titles(list(filter(_is_current, files.get("classes.csv", [])))).items():
        for person in students[key]:
            classes[person].append((title, teachers.get(key, "").replace(";", ",")))
    return classes


def unpack_oneroster(data: bytes) -> dict[str, bytes]:
    """The files that are read, by name. Empty if this is not a OneRoster zip."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return {}
    with archive:
        members = {PureWindowsPath(each.filename).name.lower(): each for each in archive.infolist()}
        if "users.csv" not in members:
            return {}
        wanted = {name: members[name] for name in _NEEDED if name in members}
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


def _records(file: str, text: str) -> Iterator[_Record]:
    if not text.strip():
        return
    separator = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        headings = [fold(heading) for heading in next(reader)]
        columns = {name: headings.index(fold(name)) for name in _READ if fold(name) in headings}
        if missing := [name for name in _NEEDED[file] if name not in columns]:
            raise RosterError(
                _("In this OneRoster file, %(file)s has no column “%(column)s”.")
                % {"file": file, "column": missing[0]}
            )
        for cells in filter(any, reader):
            if reader.line_num > _MAX_RECORDS:
                raise _too_large()
            yield defaultdict(
                str, {k: tidy(cells[i]) for k, i in columns.items() if i < len(cells)}
            )
    except csv.Error:
        raise RosterError(
            _("In this OneRoster file, %(file)s is damaged at line %(line)s.")
            % {"file": file, "line": reader.line_num}
        ) from None


def _is_current(record: _Record) -> bool:
    ended = record["endDate"][:4].isdigit() and record["endDate"] < timezone.localdate().isoformat()
    return not ended and record["status"].lower() not in ("tobedeleted", "inactive")


def _titles(classes: list[_Record]) -> dict[str, str]:
    """A different title for each class, by its id. Homerooms come first."""
    classes.sort(key=lambda each: each["classType"].lower() != "homeroom")
    titles = {
        each["sourcedId"]: each["title"].replace(";", ",")[:60] or each["sourcedId"]
        for each in classes
    }
    plain = dict(titles)
    for detail in ("classCode", "sourcedId"):
        uses = Counter(map(section_key, titles.values()))
        for each in classes:
            key = each["sourcedId"]
            if uses[section_key(titles[key])] > 1 and each[detail]:
                titles[key] = f"{plain[key]} ({each[detail][-16:].replace(';', ',')})"
    return titles


def _too_large() -> RosterError:
    return RosterError(_("This OneRoster file is too large. Export one school at a time."))
