"""The real settings on a throwaway data directory. DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["BRISCOLA_DATA_DIR"] = tempfile.mkdtemp(prefix="briscola-tests-")
atexit.register(shutil.rmtree, os.environ["BRISCOLA_DATA_DIR"], ignore_errors=True)
for name in ["PUBLIC_URL", "ALLOWED_HOSTS", "DEMO", "BACKUP_DIR", "PUBLISH_TO"]:
    os.environ.pop(f"BRISCOLA_{name}", None)
os.environ.pop("REDIS_URL", None)
os.environ["LANGUAGE"] = "en"  # for the commands

from briscola_club.settings import *  # noqa: E402, F403
from briscola_club.settings import DATA_DIR, DATABASES, SQLITE  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"] == SQLITE:
    # A file, since SQLite in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STATIC_ROOT = None
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
