"""Gettext catalogues as the JSON that the page reads."""

import json
import subprocess
import sys

import pytest

from ludo.page.files import MANIFEST, NOTICES, Languages
from ludo.page.wording import languages, leading_messages, read_catalog, sections_of, with_runs_in_order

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


@pytest.mark.parametrize(
    "run",
    [
        "+{points}",
        "12-16",
        "--public-url",
        "Sixes:{sixes}",
        "{switch}={value}",
        "ludo: {version}",
        "red 6 0-1",
    ],
)
def test_notation_keeps_its_order_from_right_to_left(run):
    assert with_runs_in_order(f"اكتب {run} هنا") == f"اكتب \u2066{run}\u2069 هنا"


def test_a_name_before_a_colon_is_left_to_its_sentence():
    assert with_runs_in_order("رمية {player}: {die}") == "رمية {player}: {die}"


def test_a_file_is_enough_to_offer_a_language_and_a_broken_one_is_left_out(folder, caplog):
    (folder / "pt_BR.po").write_text(ENGLISH.replace("en_GB", "pt_BR"), encoding="utf-8")
    (folder / "copy of ar.po").write_text(ARABIC, encoding="utf-8")
    bodies = Languages(folder).bodies()
    assert b'<html lang="en" data-languages="ar en pt-BR">' in bodies["index.html"]
    assert json.loads(bodies["text/languages.json"]) == [
        {"language": "en", "name": "English", "direction": "ltr"},
        {"language": "pt-BR", "name": "Português (Brasil)", "direction": "ltr"},
        {"language": "ar", "name": "العربية", "direction": "rtl"},
    ]
    assert "copy of ar.po" in caplog.text


# Poedit leaves blank whatever it does not know, dates among them.
POEDIT_HEADER = r"""
"Project-Id-Version: \n"
"POT-Creation-Date: \n"
"PO-Revision-Date: \n"
"Last-Translator: \n"
"Language-Team: \n"
"X-Generator: Poedit 3.4.2\n"
"Language: ar"""
AS_SAVED = {
    "by Poedit": ARABIC.replace('\n"Language: ar', POEDIT_HEADER),
    "with Windows' line ends": ARABIC.replace("\n", "\r\n"),
    "with a byte order mark": "\ufeff" + ARABIC.lstrip(),
    "with a template's charset": ARABIC.replace("UTF-8", "CHARSET"),
    "with an obsolete entry": ARABIC + '\n#~ msgctxt "home.play"\n#~ msgid "Go"\n#~ msgstr "old"\n',
    "with no blank lines": ARABIC.replace("\n\n", "\n"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_catalogue_reads_the_same_however_an_editor_saved_it(folder, text):
    expected = sections_of("ar", folder)
    (folder / "ar.po").write_bytes(text.encode())
    assert sections_of("ar", folder) == expected
    assert Languages(folder).offered == ["ar", "en"]
    assert leading_messages("ar", {"home.play"}, folder)["home.play"] == "العب"


@pytest.mark.parametrize("language", languages())
def test_the_first_page_needs_only_the_start_of_each_catalogue(language):
    keys = {*NOTICES.values(), *MANIFEST.values()}
    assert {message.context for message in read_catalog(language, limit=len(keys)) if message.id} == keys


def test_leading_messages_are_found_later_in_a_file_too(folder):
    header, play, rolls, *others = ARABIC.split("\n\n")
    (folder / "ar.po").write_text("\n\n".join([header, rolls, play, *others]), encoding="utf-8")
    assert leading_messages("ar", {"home.play"}, folder) == {"home.play": "العب"}


def test_a_catalogue_in_an_unknown_charset_costs_only_its_own_language(folder, caplog):
    text = ARABIC.replace("UTF-8", "UTF-9").replace("home.play", "common.product")
    (folder / "ar.po").write_text(text, encoding="utf-8")
    assert Languages(folder).offered == ["en"]
    assert "ar.po cannot be read" in caplog.text


def test_the_library_and_the_commands_help_load_no_babel():
    program = [sys.executable, "-X", "importtime", "-c", "from ludo.cli.app import main; main()", "--help"]
    imported = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert "ludo.cli" in imported
    assert "babel" not in imported
