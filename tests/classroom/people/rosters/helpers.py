"""Made-up class lists, in `samples/` and built on the spot."""

import io
import json
from pathlib import Path

import xlsxwriter

from classroom.people.rosters import find_students, read_file, read_text

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def sample(name):
    return find_students(read_file((SAMPLES / name).read_bytes()))


def pasted(text, **choices):
    return find_students(read_text(text), **choices)


def names(roster):
    return [student.name for student in roster.students]


def name_parts(roster):
    return [(student.given_name, student.family_name) for student in roster.students]


def xlsx(worksheets, hidden=()):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        for title, rows in worksheets.items():
            worksheet = workbook.add_worksheet(title)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                worksheet.write_row(number, 0, row)
            if title in hidden:
                worksheet.hide()
    return output.getvalue()
