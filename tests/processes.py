"""Runs the real `daidee` command, and its server on loopback."""

import atexit
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from functools import cache
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from uuid import uuid4

import psycopg

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "seven hands of cards"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Server:
    def __init__(self, process, port, log):
        self.process = process
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self._log = log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def answers(self):
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=5):
                return True
        except OSError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=30)

    def kill(self):
        """`kill -9`, to a `killable` server and its worker together."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_for(lambda: not self.answers())


def http(url, body=None, *, token=None, method=None):
    """The status and the bytes of the reply. A body that is not bytes is sent as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    try:
        response = urllib.request.urlopen(urllib.request.Request(url, data, headers, method=method))
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read()


class Daidee:
    """One installation: a data folder, and the servers started on it."""

    def __init__(self, data_dir, *, logs=None, **environment):
        self.data_dir = Path(data_dir)
        self.logs = logs or self.data_dir.parent
        inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        self.environment = inherited | {"DAIDEE_DATA_DIR": str(data_dir)} | environment
        self.command = [sys.executable, str(ROOT / "manage.py")]
        self.servers = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for server in self.servers:
            server.stop()

    def run(self, *arguments, input=None, status=0):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def superuser_token(self, username="head"):
        """Migrating takes seconds, so an empty database becomes a copy of one made before."""
        self.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        url, server = self.environment.get("DATABASE_URL"), os.environ.get("DAIDEE_TEST_POSTGRES")
        is_on_shared_server = url and server and url.startswith(f"{server}/daidee_")
        if self.data_dir.exists() or username != "head" or (url and not is_on_shared_server):
            return self._create_superuser(username)
        original, token = _installed_once(server if url else None)
        if url:
            name = url.rpartition("/")[2]
            administer(
                server, f"DROP DATABASE {name}", f"CREATE DATABASE {name} TEMPLATE {original}"
            )
        else:
            self.data_dir.mkdir(mode=0o700)
            shutil.copy(original, self.data_dir)
        return token

    def _create_superuser(self, username):
        self.run("createsuperuser", "--noinput", "--username", username, "--email", "a@example.com")
        return self.run("token", username).stdout.strip()

    def serve(self, *arguments, port=None, killable=False, may_open_browser=False):
        arguments += () if may_open_browser else ("--no-browser",)
        port = port or free_port()
        log = self.logs / f"serve-{len(self.servers)}-{port}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*self.command, "serve", "--port", str(port), *arguments],
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=killable,
            )
        server = Server(process, port, log)
        self.servers.append(server)
        wait_for(lambda: server.answers() or process.poll() is not None)
        assert process.poll() is None, server.output
        return server


def administer(server, *statements):
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        for statement in statements:
            admin.execute(statement)


@cache
def _installed_once(server):
    """A database with one superuser, and their token: a file, or a name on that PostgreSQL."""
    folder = Path(tempfile.mkdtemp(prefix="daidee-installed-"))
    atexit.register(shutil.rmtree, folder)
    daidee = Daidee(folder / "data", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    database = daidee.data_dir / "daidee.sqlite3"
    if server:
        database = f"installed_{uuid4().hex}"
        administer(server, f"CREATE DATABASE {database}")
        atexit.register(administer, server, f"DROP DATABASE {database}")
        daidee.environment["DATABASE_URL"] = f"{server}/{database}"
    return database, daidee._create_superuser("head")


def signed_in(server, username, password):
    """An opener that holds this user's session."""
    cookies = urllib.request.HTTPCookieProcessor()
    browser = urllib.request.build_opener(cookies)
    browser.open(f"{server.url}/sign-in/").close()
    [token] = [each.value for each in cookies.cookiejar if each.name == "csrftoken"]
    form = {"username": username, "password": password, "csrfmiddlewaretoken": token}
    browser.open(f"{server.url}/sign-in/", urlencode(form).encode()).close()
    return browser
