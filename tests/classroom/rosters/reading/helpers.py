"""Made-up class lists, in `samples/` and built on the spot."""

import io
import json
import zipfile
from pathlib import Path

import xlsxwriter

from classroom.rosters.reading.children import find_children
from classroom.rosters.reading.files import read_file
from classroom.rosters.reading.text import read_text

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def sample(name):
    return find_children(read_file((SAMPLES / name).read_bytes()))


def pasted(text, **choices):
    return find_children(read_text(text), **choices)


def names(roster):
    return [child.name for child in roster.children]


def name_parts(roster):
    return [(child.given_name, child.family_name) for child in roster.children]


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


def archive(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return output.getvalue()


SCHOOL = {
    "users.csv": "sourcedId,givenName,familyName,username,email,password\n"
    "t1,Pat,Adult,padult,padult@school.example,x\n"
    "1,Ana,Ruiz,aruiz,ARuiz@school.example,hunter2\n2,Ben,Marsh,,,\n3,Cy,Dow,,,\n4,Gone,Away,,,",
    "roles.csv": "userSourcedId,role,status\nt1,teacher,\n1,student,\n2,student,\n2,aide,\n"
    "3,student,\n4,student,tobedeleted",
    "classes.csv": "sourcedId,title,classCode,classType\n"
    'c1,Math,M1,scheduled\nc2,Math,M2,scheduled\nc3,"Room 4, east",,homeroom',
    "enrollments.csv": "classSourcedId,userSourcedId,role,endDate\nc3,t1,teacher,\n"
    "c1,1,student,\nc3,1,student,\nc2,2,student,2999-01-01\nc1,3,student,2001-01-01\nc2,3,student,",
}
