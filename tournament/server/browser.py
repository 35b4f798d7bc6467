"""Opens a link of the server's in the browser of whoever started it."""

import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress

_TRIES, _PAUSE_SECONDS = 600, 0.1


def has_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_once_listening(url: str, *, address: str, port: int) -> None:
    def wait_and_open() -> None:
        for _try in range(_TRIES):
            with suppress(OSError):
                socket.create_connection((address, port), timeout=1).close()
                webbrowser.open(url)
                return
            time.sleep(_PAUSE_SECONDS)

    threading.Thread(target=wait_and_open, name="browser", daemon=True).start()
