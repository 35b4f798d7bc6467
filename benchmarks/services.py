"""A throwaway PostgreSQL and Redis on loopback. Each gives its URL."""

import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_POSTGRES = ["bash", str(Path(__file__).parents[1] / ".ci" / "postgres")]


@contextmanager
def postgres() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        server = subprocess.check_output([*_POSTGRES, "start", folder], text=True).strip()
        try:
            yield f"{server}/postgres"
        finally:
            subprocess.run([*_POSTGRES, "stop", folder], check=True)


@contextmanager
def redis() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()
