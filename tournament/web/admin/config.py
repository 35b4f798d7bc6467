from importlib import import_module

from django.contrib.admin import apps

# Named here, because Django's own search would look for ours at `tournament.admin`.
MODEL_ADMINS = [
    "tournament.web.admin.desk",
    "tournament.web.admin.events",
    "tournament.web.admin.jobs",
    "tournament.web.admin.phones",
    "tournament.web.admin.players",
    "tournament.web.admin.series",
    "tournament.web.admin.sheets",
    "django.contrib.auth.admin",
    "axes.admin",
    "knox.admin",
]


class DaideeAdminConfig(apps.SimpleAdminConfig):
    default_site = "tournament.web.admin.site.DaideeAdminSite"

    def ready(self) -> None:
        super().ready()
        for module in MODEL_ADMINS:
            import_module(module)
