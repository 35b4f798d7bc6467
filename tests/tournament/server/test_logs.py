import logging

import pytest

from tournament.config.logs import DiscreetFormatter, WithoutRepeats


@pytest.mark.parametrize(
    ("message", "logged"),
    [
        ("Cannot reach redis://:s3cret@cache:6379/0", "Cannot reach redis://:…@cache:6379/0"),
        ("host=db password=s3cret port=5432", "host=db password=… port=5432"),
        ("Server Error: /welcome/s3cret/", "Server Error: /welcome/…/"),
        ("Authorization: Bearer s3cret", "Authorization: Bearer …"),
        ("refused\nDETAIL:  Key (code)=(s3cret) exists.", "refused\nDETAIL: …"),
    ],
)
def test_a_secret_that_a_library_quotes_is_not_logged(message, logged):
    assert (
        DiscreetFormatter().format(logging.makeLogRecord({"name": "x", "msg": message})) == logged
    )


def test_a_message_is_logged_once_in_ten_seconds():
    once = WithoutRepeats()
    said = [("down", 100), ("down", 101), ("full", 102), ("down", 111)]
    records = [logging.makeLogRecord({"msg": text, "created": when}) for text, when in said]
    assert list(map(once.filter, records)) == [True, False, True, True]
