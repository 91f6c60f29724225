"""A site for a script to fill."""

import os

import django

from tests.servers import environment


def use_site(data_dir, **variables):
    """Set Django up with the real settings on this SQLite site, whatever the environment says."""
    variables = environment(data_dir, DJANGO_SETTINGS_MODULE="classroom.settings", **variables)
    os.environ.clear()
    os.environ.update(variables)
    django.setup()
