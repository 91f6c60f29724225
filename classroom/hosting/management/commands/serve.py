import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from classroom.people.links import first_teacher_path

from ...errors import plain_errors
from ...server import lan, launch

_MOST_WORKERS = 32


class Command(BaseCommand):
    help = "Runs the site, first creating or upgrading its data folder."
    # They would load every view into the parent process, which never runs one.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=launch.DEFAULT_PORT, metavar="N")
        parser.add_argument(
            "--lan", action="store_true", help="Serve the local network, not only this machine."
        )
        parser.add_argument("--workers", type=int, default=launch.DEFAULT_WORKERS, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["workers"] <= _MOST_WORKERS:
            raise CommandError(f"--workers must be a number from 1 to {_MOST_WORKERS}.")
        with plain_errors(), launch.listen(options["port"], lan=options["lan"]) as listener:
            port = listener.getsockname()[1]
            lan_urls = lan.urls(port) if options["lan"] else []
            if options["lan"] and not lan_urls:
                raise CommandError("This machine is not on a network. Connect it, or omit --lan.")
            os.environ["_CARDINAL_LAN_URLS"] = ",".join(lan_urls)
            launch.prepare()
            launch.serve(listener, lambda: self._greet(port, lan_urls), options["workers"])

    def _greet(self, port: int, lan_urls: list[str]) -> None:
        url = settings.PUBLIC_URL or f"http://localhost:{port}"
        lines = [f"Cardinal is running at {url}/", f"Its data is in {settings.DATA_DIR}"]
        if lan_urls and not settings.PUBLIC_URL:
            url = lan_urls[0]
            lines += [
                f"\nChildren on this network open {url}/ or scan this code:\n",
                lan.qr_code(f"{url}/", sys.stdout.encoding),
                f"If they cannot reach it, try {', '.join(lan_urls[1:])}",
                "Homework needs a public address: these work only on this network.",
            ]
        if path := first_teacher_path():
            lines.append(f"\nTo create the first teacher, open this link once:\n{url}{path}")
        lines.append("\nPress Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
