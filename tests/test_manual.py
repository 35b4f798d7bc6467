"""The manual's links lead somewhere, its examples run, and it leaves out no command or setting."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from django.core.management import call_command, get_commands

from tests.builders import imported
from tests.processes import ROOT

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("README*.md"), *DOCS.rglob("*.md")])
LOCAL_SERVER = "http://127.0.0.1:8000"
LOCAL_POSTGRES = "postgres://daidee:PASSWORD@127.0.0.1:5432/daidee"


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def links_in(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    return re.findall(r'(?:\]\(|\b(?:src|href)=")([^\s)"]+)', prose)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def shell(daidee, tmp_path):
    """`shell(scripts)` runs them in one shell, in `tmp_path`, and gives what each printed."""
    if not (shutil.which("bash") and shutil.which("curl")):
        pytest.skip("needs bash and curl on the PATH")
    prelude = [
        "set -euo pipefail",
        f'daidee() {{ {shlex.join(daidee.command)} "$@"; }}',
        # The status follows each reply, on a line of its own.
        "curl() { command curl --silent --noproxy '*' --write-out '\\n%{http_code}\\n' \"$@\"; }",
    ]

    def run(scripts):
        done = subprocess.run(
            ["bash", "-c", "\n".join([*prelude, "printf '\\0'\n".join(scripts)])],
            cwd=tmp_path,
            env=daidee.environment | {"HOME": os.fspath(tmp_path)},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.split("\0")

    return run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    def is_there(url):
        target = page.parent / unquote(url.path) if url.path else page
        return target.exists() and (not url.fragment or unquote(url.fragment) in anchors_in(target))

    relative = [url for url in map(urlsplit, links_in(page)) if not (url.scheme or url.netloc)]
    assert [url.geturl() for url in relative if not is_there(url)] == []


# Redirection, `&&`, and every way of setting a variable.
NOT_FOR_POWERSHELL = re.compile(r"&&| >>? |^\s*export |^\s*[A-Z_]+=\S+ \w|=\$\(", re.MULTILINE)


def lacking_a_windows_form(text):
    """A block's form is in its section, before any other kind of block. A span's is on its line."""
    lacking = []
    for section in re.split(r"(?m)^##+ ", text):
        blocks = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", section)
        for place, (language, code) in enumerate(blocks):
            later = [each for each, _code in blocks[place:] if each != language]
            is_shell = language in ("sh", "bash", "console", "")
            if is_shell and NOT_FOR_POWERSHELL.search(code) and later[:1] != ["powershell"]:
                lacking.append(code)
            if language == "powershell" and re.search("&&|export ", code):
                lacking.append(code)
    for line in re.sub(r"(?s)```.*?```", "", text).splitlines():
        if "PowerShell" not in line:
            lacking += filter(NOT_FOR_POWERSHELL.search, re.findall(r"`([^`]+)`", line))
    return lacking


@pytest.mark.parametrize("command", ["a && b", "a > b", "export A=b", "A=b c", "A=$(b)"])
def test_a_command_without_its_windows_form_is_found(command):
    block = f"```sh\n{command}\n```\n"
    assert lacking_a_windows_form(block)
    assert lacking_a_windows_form(f"Run `{command}`.")
    assert not lacking_a_windows_form(f"{block}```powershell\na; b\n```\n")


def test_every_command_that_powershell_cannot_run_has_its_windows_form():
    lacking = {page.name: found for page in PAGES if (found := lacking_a_windows_form(read(page)))}
    assert lacking == {}


def test_both_readmes_give_the_same_lines_to_run_and_to_test():
    for language in ("sh", "powershell"):
        lines = "".join(examples(ROOT / "README.md", language))
        assert [line.split(" run ")[1] for line in lines.splitlines()] == ["daidee serve", "pytest"]
        assert "".join(examples(ROOT / "README.zh.md", language)) == lines


def test_every_command_is_in_the_manual():
    ours = [name for name, app in get_commands().items() if app == "tournament"]
    assert "serve" in ours
    assert [name for name in ours if f"`daidee {name}" not in read("commands.md")] == []


def test_every_setting_is_in_the_manual():
    sources = ["settings.py", "config/data_folder.py", "config/environment.py"]
    code = "".join((ROOT / "tournament" / name).read_text(encoding="utf-8") for name in sources)
    names = set(re.findall(r'"(DAIDEE_\w+|DATABASE_URL|REDIS_URL)"', code))
    assert "DAIDEE_URL" in names
    assert {name for name in names if f"`{name}`" not in read("commands.md")} == set()


def test_every_system_check_is_in_the_manual():
    code = (ROOT / "tournament/config/checks.py").read_text(encoding="utf-8")
    check = re.compile(r"daidee\.[EW]\d+")
    assert set(check.findall(read("deployment.md"))) == set(check.findall(code))


@pytest.mark.thorough
def test_the_examples_of_the_commands_run(daidee, shell, tmp_path):
    earlier_token = daidee.superuser_token("head")
    events, link, tokens = shell(examples("commands.md", "sh"))
    assert "(demo): finished" in events
    assert events.endswith("Y09\tAda Wong\n")
    assert json.loads((tmp_path / "demo.json").read_bytes())["slug"] == "demo"
    assert link.startswith(f"{LOCAL_SERVER}/let-in/")
    assert len(tokens.splitlines()) == 2
    [left] = daidee.run("token", "head", "--list").stdout.splitlines()
    assert left.startswith(earlier_token[:8])


def test_the_examples_of_event_files_run(shell, tmp_path):
    file, of_rounds, standings = examples("event-files.md", "json")
    (tmp_path / "open.json").write_text(of_rounds, encoding="utf-8")
    shell(["daidee import_event open.json"])
    (tmp_path / "spring.json").write_text(file, encoding="utf-8")
    _, printed = shell(examples("event-files.md", "sh"))
    assert json.loads(printed) == json.loads(standings)
    assert json.loads((tmp_path / "exported.json").read_bytes())["slug"] == "spring"


def test_the_examples_of_the_api_run(daidee, shell):
    daidee.superuser_token("head")
    server = daidee.serve()
    scripts = [each.replace(LOCAL_SERVER, server.url) for each in examples("api.md", "sh")]
    lines = "".join(shell(scripts)).splitlines()
    assert lines[1::2] == ["200", "201", "200", "200", "304", "400"]
    _next_step, hand, preview, _standings, _unchanged, error = lines[::2]
    assert json.loads(hand)["version"] == 1
    assert json.loads(preview)["effects"]
    assert json.loads(error) == json.loads(examples("api.md", "json")[-1])


@pytest.mark.thorough
def test_the_example_backup_restores_to_the_same_standings(daidee, shell, tmp_path):
    daidee.run("demo")
    *scripts, _to_postgres = examples("backups.md", "sh")
    assert shell(scripts)[-1] == daidee.run("standings").stdout
    assert (tmp_path / "daidee-restored/daidee.sqlite3").exists()


@pytest.mark.thorough
def test_the_example_move_to_postgresql_keeps_the_standings(daidee, shell, postgres_url):
    daidee.run("demo")
    script = examples("backups.md", "sh")[-1]
    assert LOCAL_POSTGRES in script
    assert shell([script.replace(LOCAL_POSTGRES, postgres_url)]) == [daidee.run("standings").stdout]


def test_the_examples_of_records_and_of_languages_run(daidee, shell, tmp_path):
    record, verdict = map(json.loads, examples("records.md", "json"))
    for name in ("hands.jsonl", "a.json"):
        (tmp_path / name).write_text(json.dumps(record))
    [judging], [in_chinese] = examples("records.md", "sh"), examples("languages.md", "sh")
    daidee.run("demo")
    verdicts, standings = shell([f"exec <a.json\n{judging}", in_chinese])
    assert list(map(json.loads, verdicts.splitlines()[-2:])) == [verdict, verdict]
    assert "(demo): 已完成" in standings


def test_the_example_server_passes_its_checks(shell, tmp_path, postgres_url, redis_server):
    ours = {
        LOCAL_POSTGRES: postgres_url,
        "redis://127.0.0.1:6379/0": redis_server.url,
        "/var/lib/daidee": os.fspath(tmp_path / "server"),
    }
    script = examples("deployment.md", "sh")[0]
    for theirs, replacement in ours.items():
        assert theirs in script
        script = script.replace(theirs, replacement)
    assert "no issues" in shell([script])[0]


def test_the_example_for_compose_sets_what_the_file_requires(shell, tmp_path):
    """Without its `docker` commands, which need an engine."""
    (tmp_path / "deploy").mkdir()
    shell([re.sub(r"(?m)^docker .*", "", examples("deployment.md", "sh")[1])])
    written = re.findall(r"(?m)^(\w+)=\S", (tmp_path / "deploy/.env").read_text())
    required = re.findall(r"\$\{(\w+):\?", (ROOT / "deploy/compose.yaml").read_text())
    assert set(written) == set(required) != set()


@pytest.mark.django_db
def test_the_example_roster_imports_with_the_players_that_it_lists(tmp_path):
    teams = ["Y08+", "Y09", "Y10", "P&T"]
    event = imported({"format": 1, "slug": "cup", "name": "The cup", "teams": teams})
    roster = examples("rosters.md", "csv")[0]
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    call_command("import_roster", tmp_path / "roster.csv", "--event", "cup")
    _headings, *rows = csv.reader(roster.splitlines())
    listed = [(name, None if team == "Stand-in" else team) for name, team in rows]
    assert list(event.players.order_by("pk").values_list("name", "team__name")) == listed
