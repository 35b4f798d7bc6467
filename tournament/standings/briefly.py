"""Long lists cut short, so that a page about 200 players stays as short as one about 16."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.translation import show_list


def show_briefly(items: Iterable[object], most: int = 8) -> str:
    """`1, 2, 3 and 47 more`."""
    items = list(items)
    if len(items) <= most + 1:
        return show_list(items)
    figures = {"some": show_list(items[:most]), "count": len(items) - most}
    return _("%(some)s and %(count)s more") % figures
