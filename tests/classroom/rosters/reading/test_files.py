import zipfile
from random import Random

import pytest

from classroom.rosters.reading import (
    MAX_BYTES,
    MAX_ROWS,
    Reason,
    RosterError,
    find_students,
    read_file,
)
from tests.classroom.rosters.reading.helpers import SAMPLES, archive, names, xlsx

TEXT = "First name;Last name\r\nJosé;Muñoz\r\nZoë;Dahl\r\n"


def edited(file, member, old, new):
    with zipfile.ZipFile(SAMPLES / file) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    assert old in members[member]
    return archive(members | {member: members[member].replace(old, new)})


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"],
)
def test_encodings(encoding):
    assert names(find_students(read_file(TEXT.encode(encoding)))) == ["José Muñoz", "Zoë Dahl"]


def test_padding_and_a_row_added_in_another_encoding():
    data = "Łucja Wójcik\0\0\0\n".encode() + "José Muñoz\n\x1a".encode("cp1252")
    assert names(find_students(read_file(data))) == ["Łucja Wójcik", "José Muñoz"]


def test_worksheets_are_sections_unless_hidden_or_notes():
    worksheets = {
        "Notes": [["Bring pencils"]],
        "4A": [["Name"], ["Sam Lee"]],
        "4B": [["Last", "First"], ["Ray", "Ana"]],
        "Old": [["Name"], ["Gone Away"]],
        "Empty": [],
    }
    sheet = read_file(xlsx(worksheets, hidden=["Old"]))
    roster = find_students(sheet)
    assert (names(roster), roster.sections) == (["Sam Lee", "Ana Ray"], ("4A", "4B"))
    assert [(row.label, row.reason) for row in roster.left_out] == [
        ("Notes", Reason.OTHER_WORKSHEET)
    ]
    roster = find_students(sheet, section="4B")
    assert (names(roster), roster.headers[0].heading) == (["Ana Ray"], "Last")


REFUSED = {
    "big": (lambda: b"a" * (MAX_BYTES + 1), "5 MB"),
    "pdf": (lambda: b"%PDF-1.7\n", "PDF"),
    "picture": (lambda: b"\x89PNG\r\n" + Random(1).randbytes(500), "not text"),
    "web page": (lambda: b"<html><table><tr><td>Sam Lee", "web page"),
    "document": (lambda: archive({"word/document.xml": ""}), "not a spreadsheet"),
    "half of UTF-16": (lambda: TEXT.encode("utf-16")[:-1], "cut short"),
    "half of xlsx": (lambda: (SAMPLES / "titled.xlsx").read_bytes()[:2000], "damaged"),
    "half of xls": (lambda: (SAMPLES / "titled.xls").read_bytes()[:2000], "damaged"),
    "locked": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "tightly packed": (lambda: archive({"xl/a.xml": bytes(51 * 1024**2)}), "unpacks to more"),
    "long": (lambda: xlsx({"A": [["Sam"]] * (MAX_ROWS + 100)}), "5,000 rows"),
    "far corner": (
        lambda: xlsx({"A": {0: ["Name"], 1_000_000: [None] * 16_000 + ["x"]}}),
        "too many cells",
    ),
    "sparse": (lambda: xlsx({"A": {0: ["Name"], 1_000_000: [None] * 5 + ["x"]}}), "too many cells"),
    "repeated": (
        lambda: edited(
            "titled.ods",
            "content.xml",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999999">',
        ),
        "5,000 rows",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_cannot_be_used_gets_its_cause(kind):
    make, cause = REFUSED[kind]
    with pytest.raises(RosterError, match=cause):
        read_file(make())
