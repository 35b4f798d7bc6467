"""A new backup as a reply."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from tournament.files.backups.saving import save_backup


def backup_response() -> HttpResponse:
    # Not in the folder of backups, so that this works when that cannot be written to.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"daidee-{timezone.localtime():%Y-%m-%d-%H%M}.zip")
        save_backup(path)
        headers = {
            "Content-Disposition": content_disposition_header(True, path.name),
            "Cache-Control": "no-store",
        }
        return HttpResponse(path.read_bytes(), content_type="application/zip", headers=headers)
