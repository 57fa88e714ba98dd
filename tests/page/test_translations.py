"""Each translation keeps to the English, and scripts/check_language.py can tell when one does not."""

import runpy
import warnings
from pathlib import Path

import pytest

from ludo.page.wording import SOURCE_LANGUAGE, languages, translation_of

check = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "check_language.py"))["check"]

TWO_FORMS = "nplurals=2; plural=n != 1;"
ZERO_IS_ONE = "nplurals=2; plural=n > 1;"
SIX_FORMS = (
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"
)


def catalogue(plural_forms, *entries):
    header = rf'msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: {plural_forms}\n"'
    return "\n\n".join([f'msgid ""\n{header}', *entries])


def wins(text, key="table.wins", english="{player} wins"):
    return f'msgctxt "{key}"\nmsgid "{english}"\nmsgstr "{text}"'


def rolls(*forms, key="table.rolls", singular="{count} roll"):
    lines = [f'msgstr[{index}] "{form}"' for index, form in enumerate(forms)]
    return "\n".join([f'msgctxt "{key}"\nmsgid "{singular}"\nmsgid_plural "{{count}} rolls"', *lines])


def only_roll(*forms):
    return rolls(*forms, key="table.only", singular="The only roll")


@pytest.fixture
def checked(tmp_path, capsys):
    """Whether a catalogue passes, and the lines printed."""
    (tmp_path / "en.po").write_text(catalogue(TWO_FORMS, only_roll("", ""), rolls("", ""), wins("")))

    def run(language, text):
        (tmp_path / f"{language}.po").write_text(text, encoding="utf-8")
        return check(language, tmp_path), capsys.readouterr().out

    return run


@pytest.mark.parametrize("language", sorted(set(languages()) - {SOURCE_LANGUAGE}) or [SOURCE_LANGUAGE])
def test_a_translation_has_no_fault_and_what_it_lacks_is_listed(language):
    translation = translation_of(language)
    assert translation.faults == []
    if language != SOURCE_LANGUAGE and (lacking := translation.missing + translation.out_of_date):
        warnings.warn(f"{language}.po leaves these in English: {', '.join(lacking)}", stacklevel=1)


@pytest.mark.parametrize(
    ("language", "forms", "entry", "fault"),
    [
        ("de", TWO_FORMS, wins("{player} siegt", key="table.gone"), "table.gone: is unused"),
        ("de", TWO_FORMS, wins("Sieg"), "table.wins: lacks the place {player}"),
        ("de", TWO_FORMS, wins("{player} {Spieler}"), "table.wins: has {Spieler}"),
        ("de", TWO_FORMS, wins("{player} siegt}"), "table.wins: has }"),
        ("de", TWO_FORMS, rolls("{count} Wurf", "Würfe"), "msgstr[1] lacks the place {count}"),
        ("de", TWO_FORMS, rolls("{count} Wurf", ""), "lacks the plural form msgstr[1]"),
        ("fr", ZERO_IS_ONE, rolls("un lancer", "{count} lancers"), "msgstr[0] lacks the place {count}"),
        ("ar", SIX_FORMS, rolls("{count}", "{count}"), "lacks the plural form msgstr[5]"),
        ("ar", TWO_FORMS, rolls("{count}", "{count}"), "each of few, many, one, other, two, zero"),
        ("hi", TWO_FORMS, wins("{player}"), "Plural-Forms: must give"),
        ("de", "nplurals=2; plural=n ! 1;", wins("{player}"), "Plural-Forms that cannot be read"),
        ("de", TWO_FORMS, "msgstring", "de.po cannot be read"),
        ("german", TWO_FORMS, wins("{player}"), "is not named by a language's code"),
    ],
)
def test_a_fault_fails_the_check(checked, language, forms, entry, fault):
    passed, printed = checked(language, catalogue(forms, entry))
    assert not passed
    assert fault in printed


@pytest.mark.parametrize(
    ("language", "forms", "entry"),
    [
        ("ar", SIX_FORMS, rolls("لا", "رمية", "رميتان", "{count}", "{count}", "{count}")),
        ("de", TWO_FORMS, rolls("ein Wurf", "{count} Würfe")),
        ("fr", ZERO_IS_ONE, only_roll("Le seul lancer", "{count} lancers")),
    ],
)
def test_a_form_for_just_one_number_may_say_it_in_words(checked, language, forms, entry):
    passed, printed = checked(language, catalogue(forms, entry))
    assert passed
    assert "1 translated" in printed


def test_what_is_missing_or_out_of_date_is_listed_and_passes(checked):
    entries = wins("{name} siegt", english="{name} wins"), "#, fuzzy\n" + rolls("Wurf", "Würfe")
    assert checked("de", catalogue(TWO_FORMS, *entries)) == (
        True,
        "de: missing table.only\nde: out of date table.rolls\nde: out of date table.wins\n"
        "de: 0 translated, 1 missing, 2 out of date, 0 faults; digits: latn\n",
    )


def test_numbers_are_written_in_the_digits_that_the_translation_uses(checked):
    assert "digits: beng" in checked("bn", catalogue(ZERO_IS_ONE, wins("{player} ৬")))[1]
    assert "digits: latn" in checked("bn", catalogue(ZERO_IS_ONE, wins("{player} 6")))[1]
