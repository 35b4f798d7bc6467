import io
import json
import tracemalloc
from codecs import BOM_UTF8

import pytest

from games.judging import judge_file
from games.records.schema import MAX_RECORD_BYTES
from games.records.splitting import split_records
from tests.games.tables import big_two_record

RECORD = big_two_record((1, "3D"))
LINE = json.dumps(RECORD).encode()
INDENTED = json.dumps(RECORD, indent=2).encode()


def verdicts(content):
    return [verdict for _line, verdict in judge_file(io.BytesIO(content))]


def statuses(content):
    return [verdict.status for verdict in verdicts(content)]


def test_a_byte_order_mark_crlf_and_blank_lines_all_work_and_lines_keep_their_numbers():
    content = BOM_UTF8 + b"\r\n" + LINE + b"\r\n \r\n" + BOM_UTF8 + LINE
    found = [(line, verdict.status) for line, verdict in judge_file(io.BytesIO(content))]
    assert found == [(2, "unfinished"), (4, "unfinished")]


@pytest.mark.parametrize("indent", [0, 2, "\t"])
def test_one_record_may_be_spread_over_the_file(indent):
    text = json.dumps(RECORD, indent=indent).replace("\n", "\r\n")
    assert statuses(BOM_UTF8 + b"\n" + text.encode() + b"\n\n") == ["unfinished"]


def test_a_slip_in_an_indented_record_gets_one_verdict_that_names_its_line():
    [verdict] = verdicts(b"\n" + INDENTED.replace(b'"big-two",', b'"big-two",,'))
    assert verdict.error.message.startswith("At line 3, column 21: This is not valid JSON")


@pytest.mark.parametrize(
    "content",
    [
        b"```json\n" + INDENTED + b"\n```",
        b"[\n" + LINE + b",\n" + LINE + b"\n]",
        INDENTED[:-20],
        json.dumps({**RECORD, "moves": RECORD["moves"] * 30_000}, indent=2).encode(),
        b"[\n" * 500_000,
    ],
    ids=["fenced", "list", "cut-short", "too-large", "brackets"],
)
def test_one_bad_document_gets_one_verdict(content):
    assert statuses(content) == ["invalid"]


@pytest.mark.parametrize(
    "bad",
    [
        b"{",
        b"not json",
        b"null",
        b"\xff\xfe\0",
        LINE[:-9],
        b"[" * 500_000,
        b'{"id":' + b"[" * 500_000,
        b'{"id":"\xff",' + LINE[1:],
        b'{"id":"\\ud800",' + LINE[1:],
        b'{"hand":' + b"9" * 5000 + b"," + LINE[1:],
        b'{"rules":{"seconds_per_move":1e999},' + LINE[1:],
        b'{"rules":{"seconds_per_move":' + b"9" * 400 + b"}," + LINE[1:],
        b"x" * 3 * MAX_RECORD_BYTES,
    ],
    ids=lambda bad: repr(bad[:12]),
)
def test_a_bad_line_does_not_stop_those_after_it(bad):
    found = verdicts(b"\n".join([bad, LINE, bad, LINE]))
    assert [verdict.status for verdict in found] == ["invalid", "unfinished"] * 2
    assert found[2].error.message.startswith("At line 3")


def test_each_line_of_a_wholly_bad_file_gets_a_verdict():
    assert statuses(LINE[:-1] + b"\n" + LINE[:-2] + b"\nnonsense\n") == ["invalid"] * 3


def test_a_record_may_be_exactly_one_megabyte():
    full = LINE.ljust(MAX_RECORD_BYTES)
    assert statuses(BOM_UTF8 + full + b"\r\n" + full + b" \r\n") == ["unfinished", "invalid"]


def test_utf_16_is_refused_by_name():
    assert "Save the file as UTF-8" in verdicts(LINE.decode().encode("utf-16"))[0].error.message


def test_a_200_megabyte_line_is_never_held_in_memory(tmp_path):
    path = tmp_path / "long.jsonl"
    with path.open("wb") as file:
        file.seek(200 * 2**20)
        file.write(b"\n" + LINE)
    tracemalloc.start()
    with path.open("rb") as file:
        found = [verdict for _line, verdict in judge_file(file)]
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found[0].error.code, found[1].status) == ("too_large", "unfinished")
    assert peak < 10 * 2**20


def test_many_short_lines_take_little_more_memory_than_their_text():
    file = io.BytesIO(b"[\n" * 20_000)
    tracemalloc.start()
    try:
        assert len(list(split_records(file))) == 1
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 20_000 * 40
