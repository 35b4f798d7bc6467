from functools import partial

import pytest

from tests.durability.cup import Cup
from tests.services import DATABASES, daidee_on


@pytest.fixture(scope="module", params=DATABASES)
def new_cup(request, tmp_path_factory):
    """Makes a `Cup` on two servers that share a database, so that no lock in Python can help."""
    with daidee_on(request.param, tmp_path_factory.mktemp("hall") / "data") as daidee:
        token = daidee.superuser_token()
        servers = [daidee.serve(), daidee.serve()]
        yield partial(Cup, servers, token)
        for server in servers:
            assert "Traceback" not in server.output, server.output
