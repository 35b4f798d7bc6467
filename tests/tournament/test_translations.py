"""Nothing that a user reads is left in English. docs/languages.md says how to mend a failure."""

import re
import shutil
import sys
from html.parser import HTMLParser

import polib
import pytest
from django.template.base import Lexer, TokenType

from tests.processes import ROOT
from tournament.management.commands.update_translations import CATALOGUE, SOURCE_FILES, SOURCES

ENTRIES = {
    locale: [entry for entry in polib.pofile(ROOT / path) if not entry.obsolete]
    for locale, path in SOURCE_FILES.items()
}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-.\d]*[sdrf]|\{\w+(?::\w+)?\}")
# Such as `{% block width %}narrow{% endblock %}`, which fills a `class` attribute of its parent.
CLASS_BLOCK = re.compile(r"{% block (width|\w*class) %}[a-z -]*{% endblock %}")
HAN = "[\u4e00-\u9fff]"


def chinese_of(entry):
    return entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


# The catalogue


@pytest.fixture(params=SOURCE_FILES)
def locale(request):
    return request.param


def test_no_message_is_left_out_untranslated_or_fuzzy(locale):
    everything = {entry.msgid_with_context for entries in ENTRIES.values() for entry in entries}
    translated = {entry.msgid_with_context for entry in ENTRIES[locale] if entry.translated()}
    assert not everything - translated


def test_no_english_is_passed_off_as_its_own_translation(locale):
    assert not [
        entry.msgid
        for entry in ENTRIES[locale]
        if re.search("[a-z]{2}", PLACEHOLDER.sub("", entry.msgid))
        and chinese_of(entry) == entry.msgid
    ]


def test_a_translation_has_the_placeholders_of_its_english(locale):
    assert not [
        entry.msgid
        for entry in ENTRIES[locale]
        if set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        != set(PLACEHOLDER.findall(chinese_of(entry)))
    ]


def test_the_compiled_catalogue_matches_its_source(locale):
    def messages(entries):
        return {(entry.msgctxt, entry.msgid): chinese_of(entry) for entry in entries}

    compiled = polib.mofile(ROOT / SOURCE_FILES[locale].with_suffix(".mo"))
    assert messages(compiled) == messages(ENTRIES[locale])


def glossary(column):
    table = (ROOT / "docs/languages.md").read_text(encoding="utf-8").partition("## Glossary")[2]
    headings, *rows = [line.split("|") for line in table.splitlines() if line.startswith("| ")]
    index = headings.index(f" {column} ")
    return [word for row in rows for word in row[index].strip().split("、") if word]


@pytest.mark.parametrize(
    ("locale", "column", "example"),
    [("zh_Hant", "Not in Traditional", "桌"), ("zh_Hans", "Not in Simplified", "列印")],
)
def test_the_chinese_keeps_to_the_glossary(locale, column, example):
    shunned = glossary(column)
    assert example in shunned
    texts = map(chinese_of, ENTRIES[locale])
    assert not [(word, text) for text in texts for word in shunned if word in text]


# Big5 has no simplified characters, and GB 2312 has no traditional ones.
@pytest.mark.parametrize(
    ("locale", "character_set", "other_quotes"),
    [("zh_Hant", "big5hkscs", "“”"), ("zh_Hans", "gb2312", "「」")],
)
def test_the_chinese_has_its_own_characters_and_punctuation(locale, character_set, other_quotes):
    texts = [chinese_of(entry) for entry in ENTRIES[locale]]
    characters = set(re.findall(HAN, "".join(texts)))
    assert not [each for each in characters if not each.encode(character_set, errors="ignore")]
    assert not [text for text in texts if re.search(f"{HAN}[,.:;?!()]|[{other_quotes}]", text)]


# The source


@pytest.fixture
def clone(daidee, tmp_path):
    """A copy of the source, for `daidee` to run in and to write to."""
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    root = tmp_path / "clone"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, root / folder)
    daidee.command = [sys.executable, shutil.copy(ROOT / "manage.py", root)]
    return root


def test_every_message_in_the_source_is_in_the_catalogue(daidee, clone):
    missing = polib.pofile(daidee.run("update_translations").stdout)
    assert not [entry.msgid for entry in missing]


@pytest.mark.thorough
def test_a_new_message_is_listed_then_filled_in_and_compiled(daidee, clone, tmp_path):
    (clone / "games/new.py").write_text('_("Seat %(seat)s sneezed.")\n')
    listed = daidee.run("update_translations").stdout
    blank = 'msgid "Seat %(seat)s sneezed."\nmsgstr ""'
    assert blank in listed

    filled_in = tmp_path / "missing.po"
    filled_in.write_text(listed.replace(blank, blank[:-1] + '%(sate)s 號位打噴嚏。"'), "utf-8")
    assert "'sate'" in daidee.run("update_translations", filled_in, status=2).stderr
    assert "打噴嚏" not in (clone / CATALOGUE).read_text("utf-8")

    filled_in.write_text(listed.replace(blank, blank[:-1] + '%(seat)s 號位打噴嚏。"'), "utf-8")
    listed = daidee.run("update_translations", filled_in).stdout
    assert "Language: zh_Hans" in listed
    filled_in.write_text(listed.replace(blank, blank[:-1] + '%(seat)s 号位打喷嚏。"'), "utf-8")
    assert "sneezed" not in daidee.run("update_translations", filled_in).stdout
    compiled = [polib.mofile(clone / path.with_suffix(".mo")) for path in SOURCE_FILES.values()]
    assert [each.find("Seat %(seat)s sneezed.").msgstr for each in compiled] == [
        "%(seat)s 號位打噴嚏。",
        "%(seat)s 号位打喷嚏。",
    ]
    assert [each.find("Heats").msgstr for each in compiled] == ["初賽", "初赛"]


class Wording(HTMLParser):
    """What a page says or reads aloud, less code and whatever is marked as English."""

    SPOKEN = {"alt", "aria-label", "label", "placeholder", "title"}
    VERBATIM = {"code", "kbd", "pre", "script", "style", "textarea"}

    def __init__(self, page):
        super().__init__()
        self.texts, self._inside = [], None
        self.feed(page)
        self.close()

    def handle_starttag(self, tag, attributes):
        if tag in self.VERBATIM or (tag != "html" and ("lang", "en") in attributes):
            self._inside = self._inside or tag
        for name, value in attributes:
            is_phrase = name.startswith("data-") and re.match("[A-Z][a-z]|[a-z]+ ", value or "")
            if (name in self.SPOKEN or is_phrase) and not self._inside:
                self.texts.append(value)

    def handle_endtag(self, tag):
        if tag == self._inside:
            self._inside = None

    def handle_data(self, data):
        if not self._inside:
            self.texts.append(data)


def unmarked_words(template):
    kept, depth = [], 0
    for token in Lexer(CLASS_BLOCK.sub("", template)).tokenize():
        if token.token_type is TokenType.BLOCK:
            tag = token.contents.split()[0]
            depth += tag in ("blocktranslate", "comment")
            depth -= tag in ("endblocktranslate", "endcomment")
        elif token.token_type is TokenType.TEXT and not depth:
            kept.append(token.contents)
    text = re.sub(r"{\w+}", "", " ".join(Wording(" ".join(kept)).texts))
    words = re.findall(r"[^\W\d_]{2,}", text)
    return [word for word in words if word != "Daidee"]


def test_unmarked_words_are_found_in_text_and_in_attributes():
    template = """
        <p title="Hint" class="wide">{% translate "Marked" %} Bare {{ value }} {# note #}</p>
        {% blocktranslate %}Marked too{% endblocktranslate %} <code>daidee serve</code>
        <div data-saved="It is" data-mode="live"></div> 初賽"""
    assert unmarked_words(template) == ["Hint", "Bare", "It", "is", "初賽"]


def test_every_word_in_a_template_is_marked():
    folder = ROOT / "templates"
    found = {
        path.relative_to(folder).as_posix(): unmarked_words(path.read_text(encoding="utf-8"))
        for path in folder.rglob("*.*")
        # A style sheet has no words for a reader.
        if path.suffix != ".css"
    }
    assert "pages/base.html" in found
    assert not {name: words for name, words in found.items() if words}


def test_no_script_holds_a_sentence_of_its_own():
    scripts = [path.read_text("utf-8") for path in (ROOT / "tournament/assets").rglob("*.js")]
    code = re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*|new \w*Error\(.*", "", "\n".join(scripts))
    assert "addEventListener" in code
    assert not re.findall(r"""["'`][A-Z][a-z]+(?: [a-z]+|[.?!]["'`]).*""", code)
