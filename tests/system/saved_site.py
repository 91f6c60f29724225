"""Makes the saved site that every later release must open: python -m tests.system.saved_site

A released site's file is never made again. After a release that changes what is stored, run this
to add a file for that release beside the others.
"""

import tempfile
import tomllib
from pathlib import Path

from tests.servers import ROOT
from tests.sites import use_site

FOLDER = Path(__file__).with_name("saved_sites")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        use_site(Path(scratch, "data"), CARDINAL_SECRET_KEY="the key of a sample site")
        from django.core.management import call_command
        from django.db import connection

        from classroom.hosting.server import launch

        from .sample_site import fill

        launch.prepare()
        fill()
        FOLDER.mkdir(exist_ok=True)
        release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
        call_command("backup", FOLDER / f"{release}.zip")
        connection.close()


if __name__ == "__main__":
    main()
