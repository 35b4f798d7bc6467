"""The first start: where the data goes, and the browser that opens."""

import json
import sys

import pytest

from tests.builders import document
from tests.processes import wait_for
from tournament.config import data_folder

STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"


@pytest.mark.parametrize(
    ("there", "chosen"),
    [
        ([], "daidee-data"),
        (["AppData/Local/daidee"], "AppData/Local/daidee"),
        ([f"{STORE}/daidee"], f"{STORE}/daidee"),
        ([f"{STORE}/daidee", "daidee-data"], "daidee-data"),
    ],
    ids=["new", "old", "old, of a Store's Python", "moved by its owner"],
)
def test_on_windows_new_data_keeps_out_of_appdata_and_old_data_is_found(tmp_path, there, chosen):
    for name in there:
        (tmp_path / name).mkdir(parents=True)
    found = data_folder.windows_data_folder(home=tmp_path, app_data=tmp_path / "AppData/Local")
    assert found == tmp_path / chosen


def test_serve_warns_of_data_that_uninstalling_python_would_delete(daidee, tmp_path):
    daidee.environment["DAIDEE_DATA_DIR"] = str(tmp_path / STORE / "daidee")
    assert "Uninstalling Python will delete" in daidee.serve().output


@pytest.mark.skipif(sys.platform != "linux", reason="there DISPLAY says whether there is a desktop")
def test_serve_opens_the_first_link_only_on_a_desktop_and_unless_told_not_to(daidee, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(
        f"#!{sys.executable}\nimport sys, urllib.request\n"
        "status = urllib.request.urlopen(sys.argv[1]).status\n"
        f"print(status, sys.argv[1], file=open({str(opened)!r}, 'a'))"
    )
    browser.chmod(0o700)
    daidee.environment |= {"BROWSER": str(browser), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    daidee.serve(may_open_browser=True)
    daidee.environment["DISPLAY"] = ":99"
    daidee.serve("--no-browser", may_open_browser=True)
    server = daidee.serve(may_open_browser=True)

    status, link = wait_for(lambda: opened.exists() and opened.read_text()).split()
    assert status == "200"
    assert link.startswith(f"{server.url}/welcome/")
    assert link in server.output


def test_export_event_writes_utf_8_itself_and_never_over_the_database(daidee, tmp_path):
    daidee.run("import_event", "-", input=json.dumps(document(name="班際鋤大DEE")))
    assert daidee.run("export_event", "file", "--output", tmp_path / "cup.json").stdout == ""
    written = (tmp_path / "cup.json").read_bytes().decode()
    assert "班際鋤大DEE" in written
    assert json.loads(written) == json.loads(daidee.run("export_event", "file").stdout)
    for path, why in [
        (daidee.data_dir / "daidee.sqlite3", "Choose another name"),
        (tmp_path / "absent" / "cup.json", "cup.json: No such file"),
    ]:
        assert why in daidee.run("export_event", "file", "--output", path, status=2).stderr
