"""Runs the README's line in a copy of the checkout: `python -m tests.first_screen FOLDER`.

The `python3` that it finds is the one in FOLDER, which must be externally managed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT, Daidee, http

IS_MANAGED = "import os, sysconfig; os.stat(sysconfig.get_path('stdlib') + '/EXTERNALLY-MANAGED')"


def copy_checkout(target):
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, names.split("\0")):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, target / name)


def check(programs):
    [line] = re.findall(r"(?m)^(python3 .+) serve$", (ROOT / "README.md").read_text("utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        copy_checkout(Path(folder, "daidee"))
        os.chdir(Path(folder, "daidee"))
        daidee = Daidee(Path(folder, "data"), PATH=programs)
        daidee.environment.pop("VIRTUAL_ENV", None)
        subprocess.run(["python3", "-c", IS_MANAGED], env=daidee.environment, check=True)
        daidee.command = ["sh", "-c", f'{line} "$@"', "sh"]
        # The first time installs everything, which is slower than a server may be to answer.
        daidee.run("version")
        server = daidee.serve(killable=True)
        try:
            [link] = re.findall(r"http://\S+/welcome/\S+", server.output)
            assert b"Welcome to Daidee" in http(link)[1]
        finally:
            server.kill()
        print(f"`{line} serve` serves the welcome page.")


if __name__ == "__main__":
    check(sys.argv[1])
