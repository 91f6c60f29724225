from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ...backups.restoring import restore
from ...errors import plain_errors


class Command(BaseCommand):
    help = "Replaces the site with a backup, keeping what it replaces. Stop the site first."
    # Checks may open the database, which may be damaged or missing.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with plain_errors():
            kept = restore(file)
        self.stdout.write(f"Restored the site from {file}.")
        if kept:
            self.stdout.write(f"The site that it replaced is in {kept}.")
