"""Gettext catalogues as the JSON that the page reads."""

import json
import subprocess
import sys

import pytest

from ludo.server.http.wording import languages, sections_of

ENGLISH = r"""
msgid ""
msgstr "Language: en_GB\nContent-Type: text/plain; charset=UTF-8\n"

msgctxt "home.play"
msgid "Play"
msgstr ""

msgctxt "home.rolls"
msgid "{count} roll"
msgid_plural "{count} rolls"
msgstr[0] ""
msgstr[1] ""

msgctxt "table.hint"
msgid "Hint"
msgstr ""

msgctxt "table.mute"
msgid "Mute"
msgstr ""

msgctxt "table.undo"
msgid "Undo"
msgstr ""
"""
ARABIC = r"""
msgid ""
msgstr ""
"Language: ar\nContent-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
"n%100>=11 ? 4 : 5;\n"

msgctxt "home.play"
msgid "Play"
msgstr "العب"

msgctxt "home.rolls"
msgid "{count} roll"
msgid_plural "{count} rolls"
msgstr[0] "0"
msgstr[1] "1"
msgstr[2] "2"
msgstr[3] "3 {count}"
msgstr[4] "4 {count}"
msgstr[5] "5 {count}"

#, fuzzy
msgctxt "table.hint"
msgid "Hint"
msgstr "a guess"

msgctxt "table.mute"
msgid "Silence"
msgstr "out of date"
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "en.po").write_text(ENGLISH, encoding="utf-8")
    (tmp_path / "ar.po").write_text(ARABIC, encoding="utf-8")
    return tmp_path


def test_english_is_read_from_the_msgids_in_a_section_for_each_prefix(folder):
    sections = sections_of("en", folder)
    assert list(sections) == ["home", "table"]
    assert json.loads(sections["home"]) == {
        "locale": "en-GB",
        "direction": "ltr",
        "messages": {"home.play": "Play", "home.rolls": {"one": "{count} roll", "other": "{count} rolls"}},
        "english": [],
    }


def test_a_translations_plural_forms_are_named_as_intl_names_them(folder):
    assert languages(folder) == ["ar", "en"]
    forms = {
        "zero": "0",
        "one": "1",
        "two": "2",
        "few": "3 {count}",
        "many": "4 {count}",
        "other": "5 {count}",
    }
    assert json.loads(sections_of("ar", folder)["home"]) == {
        "locale": "ar-u-nu-latn",
        "direction": "rtl",
        "messages": {"home.play": "العب", "home.rolls": forms},
        "english": [],
    }


def test_what_is_fuzzy_out_of_date_or_missing_stays_english(folder):
    section = json.loads(sections_of("ar", folder)["table"])
    english = {"table.hint": "Hint", "table.mute": "Mute", "table.undo": "Undo"}
    assert section["messages"] == {key: f"\u2066{text}\u2069" for key, text in english.items()}
    assert section["english"] == list(section["messages"])


def test_the_library_and_the_commands_help_load_no_babel():
    program = [sys.executable, "-X", "importtime", "-c", "from ludo.cli.app import main; main()", "--help"]
    imported = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert "ludo.cli" in imported
    assert "babel" not in imported
