"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import sys
import tempfile

# Without kept bytecode, each process that a test starts would compile all the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

os.environ["PAIJU_DATA"] = tempfile.mkdtemp(prefix="paiju-test-")
atexit.register(shutil.rmtree, os.environ["PAIJU_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "CELERY_BROKER_URL", "PAIJU_ALLOWED_HOSTS", "PAIJU_TIME_ZONE"):
    os.environ.pop(name, None)
if os.environ.get("PAIJU_TEST_POSTGRES"):
    # conftest.py fills in the port, once it has started the server.
    os.environ["DATABASE_URL"] = "postgresql://paiju@127.0.0.1/paiju"

from paiju.settings import *  # noqa: E402, F403
from paiju.settings import DATA, DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    # A file, not memory, so that threads meet as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would begin by listing every static file.
WHITENOISE_AUTOREFRESH = True
# A child process would not see what a test has not committed.
CHILD_PROCESSES = False
