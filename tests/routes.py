"""Every named route of the site."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="", arguments=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        named = (*arguments, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield prefix + pattern.name, named, pattern.callback
        elif pattern.namespace != "admin":
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, inner, named)
