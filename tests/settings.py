"""The product's settings, pointed at a throwaway data folder so that no test touches a user's data."""

import atexit
import os
import shutil
import tempfile

os.environ["ANNEX_HOME"] = tempfile.mkdtemp(prefix="annex-tests-")
atexit.register(shutil.rmtree, os.environ["ANNEX_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# WhiteNoise then finds static files on demand. Otherwise each new client lists them all first.
WHITENOISE_AUTOREFRESH = True
