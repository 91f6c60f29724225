from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from ... import configuration, data_folder, schema
from ...backups import archive, damage
from ...errors import plain_errors


class Command(BaseCommand):
    help = "Saves the whole site in one file. The site can stay running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with plain_errors(), damage.noticing():
            if not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
            if file.is_dir():
                raise CommandError(f"{file} is a folder. Give the name of a file.")
            if file.exists() and file.stat().st_size and not archive.is_backup(file):
                raise CommandError(f"{file} exists and is not a backup. Choose another name.")
            if not _site_exists():
                raise CommandError(
                    f"There is no site in {settings.DATA_DIR}. Is CARDINAL_DATA_DIR right?"
                )
            if not data_folder.has_key():
                raise CommandError(
                    f"The site's key, {settings.DATA_DIR / configuration.KEY_FILE}, is missing or "
                    f"empty. Copy {configuration.KEY_FILE} there from inside any of its backups, "
                    "or set CARDINAL_SECRET_KEY if the site runs with that."
                )
            data_folder.create()
            archive.write(file)
        self.stdout.write(f"Saved the site in {file}. It holds children's data: keep it private.")


def _site_exists() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    damage.refuse_emptied()
    return bool(schema.applied())
