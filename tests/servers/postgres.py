"""Throwaway PostgreSQL databases. As a program, runs pytest on one: `make test-postgres`."""

import os
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.servers.processes import Postgres

UNSYNCED = ("-c", "fsync=off")  # only a power cut would tell


@contextmanager
def throwaway_postgres(*arguments):
    # Not under pytest's tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder), *arguments) as server:
        yield server


def connect(url, **options):
    return pytest.importorskip("psycopg").connect(url, **options)


@contextmanager
def new_database(server, like=None):
    """The URL of another database on `server`: empty, or a copy of the one at the URL `like`."""
    name = f"test_site_{uuid.uuid4().hex}"
    template = urlsplit(like).path.lstrip("/") if like else "template0"
    with connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        with connect(server, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    with throwaway_postgres(*UNSYNCED) as postgres:
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=os.environ | {"DATABASE_URL": postgres.url}))
