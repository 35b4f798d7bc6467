"""The folder that holds the database and the secret key, and how they come to be there."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

SECRET_KEY_FILE = "secret-key"
WINDOWS_FOLDER = "daidee-data"
_KEY_LOCK = "secret-key.lock"
# Where Windows really puts what the Microsoft Store's Python writes to AppData/Local.
_STORE_APP_DATA = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


def open_data_folder() -> Path:
    chosen = os.environ.get("DAIDEE_DATA_DIR") or _usual_folder()
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _KEY_LOCK).open("a").close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder, {folder}, cannot be written to ({error.strerror}). "
            "Give it to the user that runs Daidee, or set DAIDEE_DATA_DIR to another."
        ) from None
    return folder


def _usual_folder() -> Path:
    folder = platformdirs.user_data_path("daidee", False)
    if sys.platform == "win32":
        return windows_data_folder(home=Path.home(), app_data=folder.parent)
    return folder


def windows_data_folder(*, home: Path, app_data: Path) -> Path:
    """Outside AppData, unless 0.1.0 began there, under this Python or one from the Store."""
    usual = home / WINDOWS_FOLDER
    of_the_store = sorted(app_data.glob(f"{_STORE_APP_DATA}/daidee"), reverse=True)
    return next(filter(Path.is_dir, [usual, app_data / "daidee", *of_the_store]), usual)


def goes_with_python(folder: Path) -> bool:
    """Uninstalling or resetting the Store's Python would delete it."""
    return any(parent.match(_STORE_APP_DATA) for parent in folder.parents)


def read_secret_key(folder: Path) -> str:
    """Made on the first run, and readable by its owner alone."""
    path = folder / SECRET_KEY_FILE
    with taking_turns(folder / _KEY_LOCK):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Two commands may well start together on an empty folder."""
    with path.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)
