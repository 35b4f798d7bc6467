"""A new backup as a reply."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.files.backups.saving import save_backup


def require_superuser(actor: Actor) -> None:
    if not actor.is_unrestricted:
        raise PermissionDenied(_("A backup holds every event, so it is for a superuser."))


def backup_response(actor: Actor) -> HttpResponse:
    require_superuser(actor)
    # Not in the folder of backups, so that this works when that cannot be written to.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"daidee-{timezone.localtime():%Y-%m-%d-%H%M}.zip")
        save_backup(path)
        headers = {
            "Content-Disposition": content_disposition_header(True, path.name),
            "Cache-Control": "no-store",
        }
        return HttpResponse(path.read_bytes(), content_type="application/zip", headers=headers)
