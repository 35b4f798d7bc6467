"""The product's own settings, in a data folder of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["DAIDEE_DATA_DIR"] = tempfile.mkdtemp(prefix="daidee-tests-")
atexit.register(shutil.rmtree, os.environ["DAIDEE_DATA_DIR"], ignore_errors=True)
# The tests start hundreds of processes, and each would compile Django again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Whatever the shell's locale is.
os.environ["DAIDEE_LANGUAGE"] = "en"

from tournament.settings import *  # noqa: E402, F403

# The real hasher is slow on purpose.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client would first list every static file.
WHITENOISE_AUTOREFRESH = True
