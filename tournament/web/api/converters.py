from django.urls.converters import IntConverter


class HandNumberConverter(IntConverter):
    """Any integer, so that an impossible hand number is explained rather than not found."""

    regex = "-?[0-9]+"
