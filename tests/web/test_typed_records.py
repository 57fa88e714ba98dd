"""Opening a record that was typed, or a file that is none."""

import pytest
from playwright.sync_api import expect

from tests.core.records.test_records import HEADER, RECORD
from tests.core.records.test_typed import DOCX, RTF
from tests.web.browser import PHONE
from tests.web.viewing import expect_pawns, upload


def test_a_typed_record_opens(visit):
    you = visit(PHONE)
    upload(you, HEADER + "1. Red: 6, 0 to 1\n2. red \u09ea \u09e7-\u09eb\n")
    expect_pawns(you, "red", [0, 0, 0, 5])


@pytest.mark.parametrize(
    ("speech", "words"),
    [
        ("en", ["in RTF format", "in Word (.docx) format", "Line 10: A second game begins here"]),
        ("de", ["im Format RTF", "im Format Word (.docx)", "Zeile 10: Hier beginnt ein zweites Spiel"]),
    ],
    indirect=["speech"],
)
def test_a_document_or_two_games_are_told_apart_in_the_readers_language(visit, words):
    you = visit(PHONE).open()
    for content, sentence in zip([RTF, DOCX, (RECORD * 2).encode()], words, strict=True):
        file = {"name": "game.ludo", "mimeType": "text/plain", "buffer": content}
        you.page.locator("input[type=file]").set_input_files(file)
        expect(you.page.locator(".toast")).to_contain_text(sentence)
    you.forgive("status of 4")
