"""A site for a script to fill."""

import os

import django

from tests.servers import environment


def use_site(data_dir, **variables):
    """Set Django up with the real settings on this site, whatever the environment says.

    It is on SQLite unless given a DATABASE_URL.
    """
    variables = environment(data_dir, DJANGO_SETTINGS_MODULE="classroom.settings", **variables)
    os.environ.clear()
    os.environ.update(variables)
    django.setup()
