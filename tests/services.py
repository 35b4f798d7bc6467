"""Real PostgreSQL and Redis on loopback, and a real small disk, for the tests that need them."""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest
import redis

from tests.processes import ROOT, Daidee, administer, free_port, wait_for

DATABASES = ["sqlite", "postgres"]


def shared_postgres():
    return os.environ.get("DAIDEE_TEST_POSTGRES") or pytest.skip(
        "needs PostgreSQL: see .ci/postgres"
    )


@contextmanager
def empty_postgres_database():
    """Its URL, on the server that DAIDEE_TEST_POSTGRES names."""
    server = shared_postgres()
    name = f"daidee_{uuid4().hex}"
    administer(server, f"CREATE DATABASE {name}")
    try:
        yield f"{server}/{name}"
    finally:
        administer(server, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def daidee_on(database, data_dir):
    """The real command, on an empty one of the `DATABASES`."""
    if database == "sqlite":
        with Daidee(data_dir) as command:
            yield command
    else:
        with empty_postgres_database() as url, Daidee(data_dir, DATABASE_URL=url) as command:
            yield command


class Postgres:
    """A server of the test's own, which it can crash and start again."""

    def __init__(self, parent=None):
        shared_postgres()
        # Not under `tmp_path`, which the user that PostgreSQL runs as may not enter.
        self.folder = tempfile.mkdtemp(prefix="daidee-postgres-", dir=parent)

    def __enter__(self):
        self.url = f"{self._control('start')}/postgres"
        return self

    def __exit__(self, *exception):
        if Path(self.folder, "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def crash(self):
        self._control("stop")

    def restart(self):
        self._control("restart")

    def _control(self, action):
        script = ["bash", ROOT / ".ci" / "postgres", action, self.folder]
        return subprocess.check_output(script, text=True).strip()


class SmallDisk:
    """A file system that the test can fill to the last byte."""

    def __enter__(self):
        self.path = Path(tempfile.mkdtemp(prefix="daidee-disk-"))
        mount = ["mount", "-t", "tmpfs", "-o", "size=128m,mode=755", "tmpfs", self.path]
        if not shutil.which("mount") or subprocess.run(mount, check=False).returncode:
            self.path.rmdir()
            pytest.skip("needs the right to mount a tmpfs")
        return self

    def __exit__(self, *exception):
        subprocess.run(["umount", "--lazy", self.path], check=True)
        self.path.rmdir()

    def fill(self):
        with (self.path / "ballast").open("ab", buffering=0) as ballast:
            try:
                while True:
                    ballast.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def make_room(self):
        (self.path / "ballast").unlink()


class Redis:
    """A server of the test's own, which it can stop and start again."""

    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server on the PATH")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def answers(self):
        try:
            return redis.Redis.from_url(self.url).ping()
        except redis.ConnectionError:
            return False

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        wait_for(self.answers)

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def celery(daidee, *arguments):
    """One of Celery's own processes, started as the manual says."""
    command = [sys.executable, "-m", "celery", "--app", "tournament", *arguments]
    process = subprocess.Popen(command, env=daidee.environment, cwd=daidee.data_dir)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()
