"""Lists of names, as people paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludo.clubs.class_list import read
from ludo.core.names import checked_name, name_key

THREE = ["Asha Rao", "Ben Okafor", "Cleo Díaz"]


def added(text, members=(), columns=None):
    return [each["name"] for each in read(text, members, columns)[0] if each["status"] in ("new", "similar")]


@pytest.mark.parametrize(
    "text",
    [
        "Asha Rao\nBen Okafor\nCleo Díaz",
        "\ufeffName\r\n\r\n  Asha   Rao \r\nBen\xa0Okafor\r\n\t\r\nCleo Díaz\r\n",
        "Asha Rao\rBen Okafor\vCleo Díaz",
        "Class 7B:\n1. Asha Rao\n2) Ben Okafor\n(10) Cleo Díaz",
        "1 Asha Rao\n2 - Ben Okafor\n#3: Cleo Díaz",
        "\u0967. Asha Rao\n\u0662- Ben Okafor\n\u09e9। Cleo Díaz",
        "•\tAsha Rao\n•\tBen Okafor\n•\tCleo Díaz",
        "- Asha Rao\n* Ben Okafor\n•Cleo Díaz",
        "\"Asha Rao\"\n“Ben Okafor”\n'Cleo Díaz',",
        '"Asha\nRao"\n"Ben Okafor"\nCleo Díaz',
        '"Asha Rao\nBen Okafor\nCleo Díaz',
        "Asha Rao, Ben Okafor, Cleo Díaz",
        "Asha Rao\tBen Okafor\tCleo Díaz\n",
        "Asha Rao <asha@school.example>; Ben Okafor <ben@school.example>; Cleo Díaz <c@school.example>",
        "\u202bAsha Rao\u202c\n\u200fBen Okafor\nCleo Díaz",
        "1\tAsha\tRao\t7B\n2\tBen\tOkafor\t7B\n3\tCleo\tDíaz\t7B",
        "Asha Rao\tMs Lee\nBen Okafor\tMr Fox\nCleo Díaz\tMs Lee",
        "Register\nNo.\tSurname\tFirst name\tEmail\n1\tRao\tAsha\ta@b.c\n2\tOkafor\tBen\t\n3\tDíaz\tCleo",
        "Nachname;Vorname;Klasse\nRao;Asha;7b\nOkafor;Ben;7b\nDíaz;Cleo;7b",
        'id,name\n1,"Asha Rao"\n2,Ben Okafor\n3,Cleo Díaz',
        "الاسم\nAsha Rao\nBen Okafor\nCleo Díaz",
    ],
)
def test_the_names_are_found(text):
    assert added(text) == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["Rao, Asha", "Okafor, Ben"],
        ["Sam 1", "Sam 2"],
        ["O'Neil", 'Ann "Bee" Li', "J. R. Day", "Jean-Luc", "=SUM(A1)", "2Pac", "Ali\u200creza"],
        ["Asha Rao"],
    ],
)
def test_what_belongs_to_a_name_stays(names):
    assert added("\n".join(names)) == names


def test_a_column_that_repeats_itself_is_no_surname_and_the_guess_can_be_overruled():
    names = ["Asha", "Ben", "Cleo", "Dev", "Eli", "Fay"]
    text = "\n".join(f"{name}\t{house}" for name, house in zip(names, ["Oak", "Elm"] * 3, strict=True))
    assert added(text) == names
    assert added(text, columns=[0, 1, 9])[:2] == ["Asha Oak", "Ben Elm"]
    assert read(text, ())[1] == [{"sample": "Asha", "is_used": True}, {"sample": "Oak", "is_used": False}]


def test_duplicates_are_pointed_out_within_the_list_and_against_the_members():
    names, _ = read(f"Name\nASHA  rao\nBen\nben\nDiaz, Cleo\nZoë\nZoe\n{'x' * 41}", ["Asha Rao", "Cleo Díaz"])
    assert [(each["status"], each["like"]) for each in names] == [
        ("heading", None),
        ("member", "Asha Rao"),
        ("new", None),
        ("repeated", "Ben"),
        ("similar", "Cleo Díaz"),
        ("new", None),
        ("similar", "Zoë"),
        ("too_long", None),
    ]


@given(st.text() | st.lists(st.sampled_from([*'\t\n\r,;"1.:- \0\u200b\u202eab', "Name"])).map("".join))
def test_whatever_is_pasted_gives_names_that_the_club_takes(text):
    names = added(text)
    assert [checked_name(name) for name in names] == names
    assert len({name_key(name) for name in names}) == len(names)


def test_names_with_commas_that_run_on_to_another_line_are_not_taken_for_columns():
    assert added("Asha, Ben, Cleo,\nDev, Eli") == ["Asha", "Ben", "Cleo", "Dev", "Eli"]
    assert added("Asha,Rao,Blue\nBen,Okafor,Red\n") == ["Asha Rao", "Ben Okafor"]
