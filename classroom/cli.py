"""The `cardinal` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from classroom.hosting import data_folder

# Django's own commands that start a site, and know nothing of the data folder.
_NEED_DATA_FOLDER = (["migrate"], ["runserver"])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (loads them, so that a bad one is one message)
        if sys.argv[1:2] in _NEED_DATA_FOLDER:
            data_folder.create()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
