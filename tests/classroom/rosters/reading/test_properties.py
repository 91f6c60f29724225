import csv
import io
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.rosters.reading.children import find_children
from classroom.rosters.reading.document import RosterError
from classroom.rosters.reading.files import read_file
from classroom.rosters.reading.roster import MAX_NAME_LENGTH, Field
from classroom.rosters.reading.text import read_text
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES, names

PIECES = [
    *("Name", "First", "Last", "ID", "SIS User ID", "Email", "Role", "Section", "Student", "Jr."),
    *("Sam", "Lee", "é", "1.", "7", "a@b", "sep=", "Total", "-", "(", "\0", "\ud800", "\u0301"),
    *(",", ",", ", ", ";", "\t", "|", '"', " ", "\n", "\n", "\n", "\n\n", "\r"),
]


def check_students_or_refusal(read, source, columns=None):
    with suppress(RosterError):
        roster = find_children(read(source), columns)
        assert roster.children
        for child in roster.children:
            assert child.given_name
            assert len(child.name) <= MAX_NAME_LENGTH
            assert b"\0" not in child.name.encode()


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes(data):
    check_students_or_refusal(read_file, data)


def test_any_jumble_of_roster_parts_with_any_columns():
    rng = Random(1)
    for _ in range(1000):
        text = "".join(rng.choices(PIECES, k=rng.randrange(40)))
        columns = {
            field: rng.randrange(3) for field in rng.sample(list(Field), rng.choice([0, 0, 3]))
        }
        check_students_or_refusal(read_text, text, columns)


@pytest.mark.parametrize("file", EXPECTED)
def test_damaged_samples(file):
    rng = Random(file)
    for _ in range(2 if file.startswith("titled") else 15):
        data = bytearray((SAMPLES / file).read_bytes())
        for _ in range(rng.randint(1, 20)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        check_students_or_refusal(read_file, bytes(data))


@pytest.mark.parametrize("file", ["canvas.csv", "google-classroom.csv", "oneroster-users.csv"])
def test_any_way_of_saving_gives_the_same_students(file):
    rng = Random(file)
    header, *body = csv.reader((SAMPLES / file).read_text(encoding="utf-8-sig").splitlines())
    for _ in range(20):
        order = rng.sample(range(len(header)), len(header))
        case = rng.choice([str, str.upper, str.lower])
        rows = rng.choice([[], [["Room 12, spring"]], [["Blue Herons"], []]])
        for row in [[case(heading) for heading in header], *body]:
            rows += [[row[index] for index in order]] + [[]] * rng.randrange(2)
        output = io.StringIO()
        csv.writer(
            output,
            delimiter=rng.choice(",;\t|"),
            lineterminator=rng.choice(["\n", "\r\n", "\r"]),
            quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        ).writerows(rows)
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        # Now and then cp1252 is taken for mac-roman, and the teacher must pick it.
        picked = encoding if encoding == "cp1252" else None
        document = read_file(output.getvalue().encode(encoding), picked)
        assert names(find_children(document)) == EXPECTED[file]
