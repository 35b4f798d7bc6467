import json
import re
from io import BytesIO

import pytest
from django.conf import settings
from django.utils import translation

from scoring.refusals import InvalidError
from tests.builders import document
from tests.event_files import SUBSTITUTE, WON, heat
from tournament.files.event_file.reading import read_event_file

SOUND = json.dumps(document(heat(WON, substitutions=[SUBSTITUTE]), rules={"rewards": [5]}))
VALUE = re.compile(r'(?<=[:\[,]) ?(?:"[^"]*"(?!:)|\d+|null|true|false)')


def refusals_of(texts):
    for text in texts:
        try:
            read_event_file(BytesIO(text.encode()))
        except InvalidError as error:
            yield str(error)


def with_each_value_wrong():
    for value in VALUE.finditer(SOUND):
        for wrong in ('"x"', "1.5", "-1", "9" * 30, "null", "true", "[]", "{}"):
            yield SOUND[: value.start()] + wrong + SOUND[value.end() :]


def with_each_character_lost():
    return (SOUND[:index] + SOUND[index + 1 :] for index in range(len(SOUND)))


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
@pytest.mark.parametrize("mistakes", [with_each_value_wrong, with_each_character_lost])
def test_no_mistake_is_told_in_the_decoders_own_words(mistakes, language):
    with translation.override(language):
        messages = set(refusals_of(mistakes()))
    assert len(messages) > 100
    assert not [each for each in messages if re.search(r"`|\$\.|Expect|not a valid", each)]
    if language != "en":
        assert not [each for each in messages if re.search("[a-z]+ [a-z]+", each)]
