import json
import re

import pytest

from tests.builders import imported, report
from tests.processes import ROOT


@pytest.mark.django_db
def test_the_manuals_example_gives_the_manuals_standings():
    page = (ROOT / "docs/event-files.md").read_text(encoding="utf-8")
    file, of_rounds, standings = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    assert report(imported(file)) == standings
    assert len(report(imported(of_rounds))["ranking"]) == 4
