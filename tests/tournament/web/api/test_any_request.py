"""schemathesis sends what the schema allows, and what it does not, to a real server."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.service, pytest.mark.thorough]

CONFIG = """
[[operations]]
include-path-regex = "^/api/v1/events/.slug"
[operations.parameters]
"path.slug" = "demo-live"
"path.table" = "H1"
"path.kind" = "heats"
"""


def test_no_request_makes_the_server_fail(either_daidee, tmp_path, request):
    token = either_daidee.superuser_token()
    either_daidee.run("demo")
    server = either_daidee.serve()
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    options = {
        "--header": f"Authorization: Bearer {token}",
        "--checks": "not_a_server_error",
        "--phases": "fuzzing",
        "--max-examples": str(request.config.getoption("--examples")),
        "--max-redirects": "0",
        "--seed": "2026",
    }
    command = [Path(sys.executable).with_name("st"), "run", f"{server.url}/api/v1/schema/"]
    command += [word for option in options.items() for word in option]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "Traceback" not in server.output, server.output
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout
