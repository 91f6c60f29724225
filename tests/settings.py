"""The real settings, on a throwaway data folder and with quick password hashing.

Servers that tests start load this module too, and are told which folder to share.
"""

import atexit
import os
import shutil
import tempfile

from django.apps import apps
from django.core.signals import request_started

if "TEST_SERVER_DATA_DIR" in os.environ:
    os.environ["CARDINAL_DATA_DIR"] = os.environ["TEST_SERVER_DATA_DIR"]
else:
    for name in [name for name in os.environ if name.startswith("CARDINAL_")]:
        del os.environ[name]
    os.environ["CARDINAL_DATA_DIR"] = tempfile.mkdtemp(prefix="cardinal-tests-")
    atexit.register(shutil.rmtree, os.environ["CARDINAL_DATA_DIR"], ignore_errors=True)

from classroom.settings import *  # noqa: F403
from classroom.settings import DATABASES, LOGGING

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of the static files.
WHITENOISE_AUTOREFRESH = True
# A failing test should show the whole exception.
LOGGING["handlers"]["console"]["formatter"] = None

_database = DATABASES["default"]
_database["NAME"] = os.environ.get("TEST_SERVER_DATABASE", _database["NAME"])
if _database["ENGINE"].endswith("sqlite3"):
    # A file rather than memory, since races and real servers need a second connection.
    _database["TEST"] = {"NAME": _database["NAME"]}
    _database["OPTIONS"]["init_command"] += ";PRAGMA synchronous = OFF"


def _forget_content_types(**kwargs):
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()


if "TEST_SERVER_DATA_DIR" in os.environ:
    # The flush after each test gives them new keys, behind the server's back.
    request_started.connect(_forget_content_types)

    from classroom.hosting.server import workers

    # At low priority, sign-ins and reports would starve behind the browsers.
    workers.SLOW_NICENESS = 0
