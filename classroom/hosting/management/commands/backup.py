from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from ... import data_folder, schema
from ...backups import archive
from ...errors import noticing_damage, plain_errors, refuse_lost_site


class Command(BaseCommand):
    help = "Saves the whole site in one file. The site can stay running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with plain_errors(), noticing_damage():
            if not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
            if file.is_dir():
                raise CommandError(f"{file} is a folder. Give the name of a file.")
            if file.exists() and file.stat().st_size and not archive.is_backup(file):
                raise CommandError(f"{file} exists and is not a backup. Choose another name.")
            refuse_lost_site()
            if not schema.holds_a_site():
                raise CommandError(
                    f"There is no site in {settings.DATA_DIR}. Is CARDINAL_DATA_DIR right?"
                )
            data_folder.create()
            archive.write(file)
        self.stdout.write(f"Saved the site in {file}. It holds children's data: keep it private.")
