"""The `cardinal` command, which is also `manage.py`."""

import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from classroom import __version__
from classroom.hosting import data_folder

# Django's own commands that start a site, and know nothing of the data folder.
_NEED_DATA_FOLDER = (["migrate"], ["runserver"])
_MIGRATE_ALL = {"migrate", "--noinput", "--no-input"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would print its own.
        print(__version__)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (loads them, so that a bad one is one message)
        if sys.argv[1:2] in _NEED_DATA_FOLDER:
            _open_data_folder()
        execute_from_command_line()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


def _open_data_folder() -> None:
    django.setup()
    # Not at the top: it imports `sqlite3`, which loading the settings replaces.
    from classroom.hosting import schema
    from classroom.hosting.errors import plain_errors, refuse_lost_site
    from classroom.hosting.server import launch

    data_folder.create()
    with plain_errors():
        refuse_lost_site()
        data_folder.keep_key()
        # Django's own would upgrade a site with no backup, and under a server that still runs.
        if _MIGRATE_ALL.issuperset(sys.argv[1:]) and schema.holds_a_site() and schema.is_behind():
            launch.prepare()
