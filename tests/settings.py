"""The real settings, on a throwaway data folder and with quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["CARDINAL_DATA_DIR"] = tempfile.mkdtemp(prefix="cardinal-tests-")
atexit.register(shutil.rmtree, os.environ["CARDINAL_DATA_DIR"], ignore_errors=True)

from classroom.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
