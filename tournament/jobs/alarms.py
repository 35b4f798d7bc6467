"""What an organiser must be told about the data, though every page may still work."""

from django.utils.translation import gettext as _

from tournament.config.storage import Trouble, lasting_trouble
from tournament.files.backups.folder import backups_folder
from tournament.jobs.backing_up import failed_backup


def storage_alarms() -> list[str]:
    alarms = []
    trouble = lasting_trouble()
    if failed := failed_backup():
        alarms.append(_("The automatic backup has failed. %(why)s") % {"why": _why(failed.trouble)})
    if trouble and not (failed and failed.trouble == trouble):
        alarms.append(str(trouble.label))
    return alarms


def _why(trouble: str) -> str:
    if trouble == Trouble.READ_ONLY:
        return _("Let Daidee write to the folder %(folder)s.") % {"folder": backups_folder()}
    return str(Trouble(trouble).label) if trouble else _("The cause is in the server's log.")
