"""A script: a workbook on standard input, its visible worksheets as JSON on standard output.

Its arguments are the most rows and columns to read. It imports no Django, so that it starts fast.
"""

import io
import json
import sys
from contextlib import suppress
from enum import IntEnum

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MAX_MEMORY = 512 * 1024 * 1024
_MAX_CELLS = 5_000_000  # empty ones included
_MAX_CHARACTERS = 10_000_000  # one long text can be shared by every cell


class Failure(IntEnum):
    """Exit statuses."""

    DAMAGED = 1  # as for any uncaught exception
    PASSWORD = 10
    TOO_MANY_ROWS = 11
    TOO_LARGE = 12


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the upload
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _read(data: bytes, max_rows: int, max_columns: int) -> list[object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets: list[object] = []
    cells = characters = row_count = 0
    for metadata in workbook.sheets_metadata:
        if metadata.typ != SheetTypeEnum.WorkSheet or metadata.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
        cells += (sheet.total_height + 1) * (sheet.total_width + 1)
        if cells > _MAX_CELLS:
            sys.exit(Failure.TOO_LARGE)
        rows = []
        for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            texts = [_as_text(cell) for cell in row[:max_columns]]
            if any(text.strip() for text in texts):
                rows.append((number, texts))
                row_count += 1
                characters += sum(map(len, texts))
            if row_count > max_rows:
                sys.exit(Failure.TOO_MANY_ROWS)
            if characters > _MAX_CHARACTERS:
                sys.exit(Failure.TOO_LARGE)
        worksheets.append((metadata.name, rows))
    return worksheets


if __name__ == "__main__":
    _limit_memory()
    try:
        print(json.dumps(_read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
    except PasswordError:
        sys.exit(Failure.PASSWORD)
    except MemoryError:
        sys.exit(Failure.TOO_LARGE)
