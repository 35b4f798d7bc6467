from typing import Any

from django.utils.translation import gettext as _

from tournament.management.base import DaideeCommand
from tournament.management.demo import DEMOS
from tournament.models import Event


class Command(DaideeCommand):
    help = "Loads four events to look around in: demo, demo-live, demo-open and demo-atom."

    def handle(self, *args: Any, **options: Any) -> None:
        for slug, load in DEMOS.items():
            if Event.objects.filter(slug=slug).exists():
                self.tell(_("%(slug)s is already there, and was left as it is.") % {"slug": slug})
            else:
                path = load(slug).get_absolute_url()
                self.tell(
                    _("Loaded %(slug)s. Its board is at %(path)s") % {"slug": slug, "path": path}
                )
