"""The site's settings, with a throwaway data folder for each test process."""

import atexit
import os
import shutil
import tempfile

os.environ["ARENA_DATA"] = tempfile.mkdtemp(prefix="arena-test-")
atexit.register(shutil.rmtree, os.environ["ARENA_DATA"], ignore_errors=True)

from arena.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
