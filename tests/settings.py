"""The site's settings, with a throwaway data folder for each test process."""

import atexit
import os
import shutil
import tempfile

# The tests empty their Redis and database, which must never be those of a real site.
for name in ("ARENA_REDIS_URL", "ARENA_DATABASE_URL", "ARENA_EMAIL_URL", "ARENA_URL"):
    os.environ.pop(name, None)
if server := os.environ.get("ARENA_TEST_DATABASE_URL"):
    os.environ["ARENA_DATABASE_URL"] = server
os.environ["ARENA_DATA"] = tempfile.mkdtemp(prefix="arena-test-")
atexit.register(shutil.rmtree, os.environ["ARENA_DATA"], ignore_errors=True)

from arena.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
