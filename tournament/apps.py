from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _

from tournament.config.checks import TAG, check_environment, check_hosting


class TournamentConfig(AppConfig):
    name = "tournament"
    verbose_name = _("Events")

    def ready(self) -> None:
        checks.register(check_environment, TAG)
        checks.register(check_hosting, TAG, deploy=True)
