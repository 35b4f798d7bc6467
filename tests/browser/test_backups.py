"""A backup goes from one laptop to a new one with no command typed."""

import re

import pytest

from tests.browser.people import PHONE
from tests.processes import Daidee, wait_for

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def old_laptop(tmp_path_factory):
    with Daidee(tmp_path_factory.mktemp("old") / "data") as daidee:
        daidee.superuser_token()
        daidee.run("demo")
        server = daidee.serve()
        wait_for(lambda: list(daidee.data_dir.glob("backups/*.zip")))
        yield server, daidee.run("standings", "--json").stdout


def test_a_downloaded_backup_is_restored_from_the_welcome_page(
    old_laptop, either_daidee, person, tmp_path
):
    old_server, standings = old_laptop
    head = person(old_server, PHONE, "zh-HK")
    head.sign_in("head")
    head.click("Backups")
    assert re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d HKT", head.page.inner_text("main"))
    head.look("backups")
    with head.page.expect_download() as download:
        head.click("Download a backup")
    download.value.save_as(whole := tmp_path / "whole.zip")
    (part := tmp_path / "part.zip").write_bytes(whole.read_bytes()[:-200])

    server = either_daidee.serve()
    [link] = re.findall(r"http://\S+/welcome/\S+", server.output)
    head = person(server)
    head.go(link)
    head.look("welcome")
    head.click("Restore a backup")
    head.page.set_input_files("[name=file]", part)
    head.click("Restore the backup")
    head.sees("only a part of one")
    head.look("restore")
    head.page.set_input_files("[name=file]", whole)
    head.click("Restore the backup")
    head.sees("The backup is restored.")
    assert either_daidee.run("standings", "--json").stdout == standings

    head.go(f"{link}restore/")
    head.sees("This link no longer works")
    head.sign_in("head")
    head.go("/e/demo-live/control/")
    head.sees("Next step")
    assert "Traceback" not in server.output
