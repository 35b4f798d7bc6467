"""All that can be read of an event without signing in."""

import io
import zipfile

from django.urls import reverse

from tests.routes import routes

TEAMS = ["Y08+", "Y09", "Y10", "P&T"]


def all_that_a_stranger_sees(client, event):
    seen = {}
    for name, arguments, _view in routes():
        for table_name in ("H1", "F1") if "table" in arguments else ("",):
            values = {"slug": event.slug, "table": table_name, "number": 1, "kind": "final"}
            values["pk"] = (event.players if name == "hall:player" else event.teams).first().pk
            if "slug" in arguments and values.keys() >= set(arguments):
                response = client.get(reverse(name, kwargs={k: values[k] for k in arguments}))
                if response.status_code == 200:
                    seen[name, table_name] = text_in(response.getvalue())
    return seen


def text_in(content):
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            content = b"".join(book.read(name) for name in book.namelist() if name[:3] == "xl/")
    # The API escapes what is not ASCII, and a workbook may.
    return content.decode().replace("\\u66c9", "曉").replace("&#26313;", "曉")
