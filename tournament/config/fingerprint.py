"""Our scripts and styles have an address that changes with their content.

So a browser can keep them for good, and a referee's page opens without a network.
"""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "assets"
FINGERPRINT = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(FOLDER.rglob("*.*")) if path.is_file())
).hexdigest()[:10]
PREFIX = f"daidee-{FINGERPRINT}"
