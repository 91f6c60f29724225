import zipfile
from random import Random

import pytest

from classroom.rosters.reading.children import find_children
from classroom.rosters.reading.document import MAX_BYTES, MAX_ROWS, RosterError
from classroom.rosters.reading.files import ENCODINGS, read_file
from classroom.rosters.reading.roster import Reason
from classroom.rosters.reading.text import read_text
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES, SCHOOL, archive, names, xlsx

CLASS = EXPECTED["last-first.txt"]
TEXT = "\r\n".join(["Name", *CLASS])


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
    document = read_file(TEXT.encode(encoding))
    assert names(find_children(document)) == CLASS
    assert document.encoding in ENCODINGS
    assert read_file(TEXT.encode(encoding), document.encoding) == document


def test_an_accent_far_down_a_long_file_counts():
    data = ("Name,Notes\n" + f"Sam Lee,{'x' * 100}\n" * 3000 + "José Muñoz,").encode()
    assert names(find_children(read_file(data)))[-1] == "José Muñoz"


def test_padding_is_no_part_of_a_name():
    data = "Łucja Wójcik\0\0\0\nJosé Muñoz\n\x1a".encode()
    assert names(find_children(read_file(data))) == ["Łucja Wójcik", "José Muñoz"]


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Łucja Żak"), ("cp1254", "Işıl Dağ")])
def test_a_teacher_can_pick_an_encoding_that_is_never_guessed(encoding, name):
    users = f"sourcedId,role,givenName,familyName\n1,student,{name.replace(' ', ',')}"
    for data in (name.encode(encoding), archive({"users.csv": users.encode(encoding)})):
        assert read_file(data).encoding != encoding
        document = read_file(data, encoding)
        assert (names(find_children(document)), document.encoding) == ([name], encoding)


@pytest.mark.parametrize("file", ["canvas.csv", "excel-unicode.txt", "excel-gbk.csv"])
def test_a_wrong_choice_still_gives_a_sheet(file):
    for encoding in ENCODINGS:
        document = read_file((SAMPLES / file).read_bytes(), encoding)
        assert (document.encoding, bool(document.worksheets[0].rows)) == (encoding, True)


def test_a_wrong_choice_for_a_zip_spoils_only_the_letters():
    users = SCHOOL["users.csv"].replace("Ana", "Zoë").encode("utf-8-sig")
    document = read_file(archive(SCHOOL | {"users.csv": users}), "cp1252")
    assert names(find_children(document))[0] == "ZoÃ« Ruiz"


def test_the_files_of_a_zip_share_one_guess():
    children = EXPECTED["excel-cp1251.csv"]
    users = "sourcedId,role,givenName,familyName\n" + "\n".join(
        f"{number},student,{name.replace(' ', ',')}" for number, name in enumerate(children)
    )
    members = SCHOOL | {"users.csv": users, "classes.csv": "sourcedId,title\nc1,3Б"}
    document = read_file(archive({name: text.encode("cp1251") for name, text in members.items()}))
    roster = find_children(document)
    assert (names(roster), roster.sections, document.encoding) == (children, ("3Б",), "cp1251")


def test_a_paste_and_a_workbook_have_no_encoding():
    assert read_text("Sam").encoding == read_file(xlsx({"A": [["Sam"]]}), "cp1250").encoding == ""


def test_worksheets_are_sections_unless_hidden_or_notes():
    worksheets = {
        "Notes": [["Bring pencils"]],
        "4A": [["Name"], ["Sam Lee"]],
        "4B": [["Last", "First"], ["Ray", "Ana"]],
        "Old": [["Name"], ["Gone Away"]],
        "Empty": [],
    }
    document = read_file(xlsx(worksheets, hidden=["Old"]))
    roster = find_children(document)
    assert (names(roster), roster.sections) == (["Sam Lee", "Ana Ray"], ("4A", "4B"))
    assert [(row.label, row.reason) for row in roster.left_out] == [
        ("Notes", Reason.OTHER_WORKSHEET)
    ]
    roster = find_children(document, section="4B")
    assert (names(roster), roster.all_columns[0].heading) == (["Ana Ray"], "Last")


REFUSED = {
    "big": (lambda: b"a" * (MAX_BYTES + 1), "5 MB"),
    "pdf": (lambda: b"%PDF-1.7\n", "PDF"),
    "picture": (lambda: b"\x89PNG\r\n" + Random(1).randbytes(500), "not text"),
    "web page": (lambda: b"<html><table><tr><td>Sam Lee", "web page"),
    "document": (lambda: archive({"word/document.xml": ""}), "not a spreadsheet"),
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
