import codecs
import io
import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from msgspec.structs import asdict

from ...reading.children import find_children
from ...reading.document import MAX_BYTES, RosterError
from ...reading.files import read_file


class Command(BaseCommand):
    help = "Prints the students that importing a class list would find. Stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, help="CSV, TSV, text, xlsx, xls, ods or OneRoster zip"
        )
        parser.add_argument("--json", action="store_true", help="print a list of objects")
        parser.add_argument("--section", help="read only this section or worksheet")

    def handle(self, *args: Any, file: Path, section: str | None, **options: Any) -> None:
        _make_output_take_any_letter()
        if section:
            # An ASCII locale hands over the bytes of "Año 3" undecoded.
            section = section.encode(errors="surrogateescape").decode(errors="replace")
        try:
            with file.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
            roster = find_children(read_file(data), section=section)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except RosterError as error:
            raise CommandError(str(error)) from error

        for status, rows in roster.unknown_statuses.items():
            self.stderr.write(f"Unknown status, kept as enrolled: {status} (rows: {rows})")
        if options["json"]:
            children = [{"name": child.name, **asdict(child)} for child in roster.children]
            self.stdout.write(json.dumps(children, indent=2))
            return
        for child in roster.children:
            self.stdout.write(child.name)
        for entry in roster.left_out:
            self.stderr.write(f"Left out row {entry.row} ({entry.reason.label}): {entry.label}")


def _make_output_take_any_letter() -> None:
    """An ASCII locale means that none was set, so it gets UTF-8. Others escape what they lack."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            unset = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if unset else None, errors="backslashreplace")
