"""Rows as a file to download, in which text stays text and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from tempfile import TemporaryDirectory

import xlsxwriter
from django.http import HttpResponse
from django.utils.http import content_disposition_header

# A time is given in the zone in which it is to be read.
Value = str | int | float | datetime | None
Rows = Iterable[Sequence[Value]]

XLSX_ROWS = 1_048_576

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Spreadsheets skip leading spaces, and some read the full-width signs as the plain ones.
_LIKE_A_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# In some regions Excel splits a line at semicolons, even in the middle of a quoted cell.
_FORMULA_AFTER_A_SPLIT = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[=+\-@])")


def csv_file(title: str, rows: Rows) -> HttpResponse:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in rows)
    # Excel reads UTF-8 only after a byte order mark, which Canvas and Moodle both skip.
    content = text.getvalue().encode("utf-8-sig")
    return download(content, "text/csv; charset=utf-8", title, "csv")


def xlsx_file(title: str, rows: Rows) -> HttpResponse:
    """One sheet, whose first row is its heading."""
    content = io.BytesIO()
    # A year of answers is a million cells, too many to hold in memory.
    with (
        TemporaryDirectory() as folder,
        xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        sheet = book.add_worksheet()
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        time = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        for y, row in enumerate(rows):
            if y == 0:
                sheet.set_column(0, 0, 26)
                sheet.set_column(1, len(row), 18)
            for x, cell in enumerate(row):
                if isinstance(cell, datetime):
                    sheet.write_datetime(y, x, cell.replace(tzinfo=None), time)
                elif isinstance(cell, int | float):
                    sheet.write_number(y, x, cell)
                elif cell:
                    sheet.write_string(y, x, cell, heading if y == 0 else None)
        sheet.freeze_panes(1, 1)
    return download(content.getvalue(), _XLSX, title, "xlsx")


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    stem = "-".join(re.findall(r"[^\W_]+", title))[-80:].lstrip("-")
    disposition = content_disposition_header(True, f"{stem}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def looks_like_a_formula(text: str) -> bool:
    return _csv_cell(text) != text


def _csv_cell(cell: Value) -> Value:
    if isinstance(cell, datetime):
        return cell.strftime("%Y-%m-%d %H:%M")
    if isinstance(cell, str):
        cell = _FORMULA_AFTER_A_SPLIT.sub("'", cell)
        return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell
    return cell
