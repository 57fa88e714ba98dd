"""Records as people type them, and files that are no record at all."""

import io
import re
import zipfile

import pytest

from ludo import Game, RecordError
from ludo.cli.terminal.narration import play_words
from ludo.core.move import parse_move
from ludo.core.records.reading import RECORD_BYTES
from tests.cases import FIXTURES
from tests.cli.running import assert_refused, ludo
from tests.core.records.test_records import HEADER, RECORD

ZEROS = {"Arabic": 0x660, "Urdu": 0x6F0, "Hindi": 0x966, "Bengali": 0x9E6, "Thai": 0xE50}
RTF = ("{\\rtf1\\ansi " + RECORD.replace("\n", "\\par\n") + "}").encode("cp1252")


def zipped(name, content=RECORD):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


DOCX = zipped("word/document.xml")


def written(text):
    return Game.from_record(text).record()


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"red 4 {move}"
            for move in ("1 to 5", "1to5", "from 1 to 5", "1 -> 5", "1>5", "1 \u2192 5", "1--5")
        ),
        *("red: 4, 1-5", "red:4,1-5;", "red, 4, 1-5,", "red 4: 1-5", "red - 4 - 1-5", "red4 1-5"),
        *("Red rolls 4: 1 to 5.", "red rolled a 4, from 1 to 5", "red 4 - from 1 to 5"),
        *(
            f"{marker} red 4 1-5"
            for marker in ("2.", "2)", "(2)", "2:", "2", "2 -", "2.)", "b.", "b)", "- 2.")
        ),
        *(f"{bullet}\tred 4 1-5" for bullet in "-*+>o\u2022\u25e6\u25aa\u2013\uf0b7"),
        "2.red 4 1-5",
        "\u200f\u0662. red: \u0664\u060c \u0661-\u0665\u06d4",
        "\u09e8\u0964 red \u09ea \u09e7 to \u09eb\u0964",
    ],
    ids=ascii,
)
def test_a_roll_is_read_however_it_is_typed(line):
    assert written(RECORD.replace("red 4 1-5", line)) == RECORD


def test_a_roll_with_no_move_a_pass_and_a_resignation_are_too():
    header = HEADER.replace("classic", "may_pass=true")
    typed = (
        "1. red: 6, 0 to 1\n2. red: passes\n3. yellow rolls 3: no move.\n4. Red: resigns.\n5.\n\u2022\n-----"
    )
    assert written(header + typed) == written(header + "red 6 0-1\nred pass\nyellow 3\nred resigns")


def test_an_entry_and_a_capture_are_read_as_the_terminal_tells_them():
    header = "ludo: 1\nplayers: red yellow\nposition: red:0,0,0,26 yellow:0,0,0,4 turn:red\n"
    game, told = Game.from_record(header), ""
    for die, move in ((6, "0-1"), (4, "26-30")):
        game.roll(die)
        told += f"Red{play_words(game, parse_move(move))}\n"
        game.play(move)
    assert told == "Red rolls 6: enter a pawn.\nRed rolls 4: 26 to 30, taking yellow.\n"
    assert written(header + told) == game.record()


def test_the_lines_of_two_dice_are_too():
    header = "ludo: 6\nplayers: red yellow\nrules: dice=2\nposition: red:0,0,0,12 yellow:0,0,0,0 turn:red\n"
    typed = (
        "1. red: 6\n2. red rolls 3: 12 to 15 / 3\n3. red: 0 to 1.\n4. yellow: \u0662\n5. yellow 1, no move"
    )
    assert written(header + typed) == written(header + "red 6\nred 3 12-15/3\nred 0-1\nyellow 2\nyellow 1")


@pytest.mark.parametrize("marker", ["{}. ", "{}) ", "{}\t", "\u2022 ", "- "])
def test_the_header_may_be_in_the_list_too(marker):
    lines = ["Sunday", *RECORD.replace("Zoë", "Zoë: 1 to 5").splitlines()]
    typed = "\n".join(line and marker.format(number) + line for number, line in enumerate(lines, 1))
    assert written(typed) == RECORD.replace("Zoë", "Zoë: 1 to 5")


@pytest.mark.parametrize(
    "title", ["Red: 4 wins, yellow: 2", "1. red 4", "- date: soon", "players: red yellow"]
)
def test_what_stands_above_the_version_line_is_read_as_ever(title):
    assert written(f"{title}\n" + RECORD.replace(f"{title}\n", "")) == RECORD


@pytest.mark.parametrize("zero", ZEROS.values(), ids=ZEROS)
@pytest.mark.parametrize("name", ["club-format-4", "own-dice-format-2", "house-rules-1.0"])
def test_digits_are_read_in_any_script_and_a_names_are_kept(name, zero):
    digits = {ord("0") + value: zero + value for value in range(10)}
    lines = (FIXTURES / f"{name}.ludo").read_text(encoding="utf-8").splitlines()
    typed = [line if line.startswith(("name", "club")) else line.translate(digits) for line in lines]
    assert written("\n".join(typed)) == written("\n".join(lines))
    assert Game.from_record(RECORD.replace("Zoë", chr(zero))).names["red"] == chr(zero)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("red 4 1 5", "'1 5' is not a move"),
        ("red: 4, 1 to 6", "red cannot play 1-6"),
        ("red: 4, 1 to", "'1 to' is not a move"),
        ("red 4 101 to 5", "'101 to 5' is not a move"),
        ("2. red: 44, 1-5", "a die shows 1 to 6, not 44"),
        ("2. pink 4 1-5", "cannot read '2. pink 4 1-5'"),
        ("4", "cannot read '4'"),
        *(
            (f"red{line}", ".* on a line of its own")
            for line in (": 6, 3", " 6+3: 1-7", " 3, 1 to 4, 4 to 10")
        ),
        ("???", r"cannot read '\?\?\?'"),
        ("red \u00b2 1-3", "cannot read"),
    ],
)
def test_what_would_need_a_guess_is_refused_at_its_line(line, message):
    with pytest.raises(RecordError, match=f"line 8: {message}"):
        Game.from_record(RECORD.replace("red 4 1-5", line))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (RTF, "in RTF format"),
        (RTF.decode("cp1252"), "in RTF format"),
        (DOCX, "in Word (.docx) format"),
        (zipped("word/document.xml", " " * RECORD_BYTES), "in Word (.docx) format"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "in Word (.doc) format"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.text"), "in OpenDocument (.odt) format"),
        (b"%PDF-1.7\n", "in PDF format"),
        (zipped("game.ludo"), "a ZIP archive"),
    ],
    ids=["rtf", "rtf as text", "docx", "large docx", "doc", "odt", "pdf", "zip"],
)
def test_a_document_is_named_with_the_cure(data, words):
    with pytest.raises(RecordError, match=re.escape(words) + r".* as a plain text file"):
        Game.from_record(data)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (RECORD + RECORD, 10),
        (RECORD + "\nThe return match\n" + RECORD, 12),
        (RECORD + RECORD.removeprefix("ludo: 1\n"), 10),
        (HEADER + RECORD, 7),
    ],
    ids=["joined", "with a title", "with one version line", "after a game with no roll"],
)
def test_a_second_game_is_pointed_out(text, line):
    with pytest.raises(RecordError, match=f"line {line}: a second game begins here.* a file of its own"):
        Game.from_record(text)


@pytest.mark.parametrize("command", [["replay"], ["verify"], ["review"], ["play", "--resume"]], ids=str)
def test_each_command_says_so(tmp_path, command):
    (file := tmp_path / "game.ludo").write_bytes(DOCX)
    assert_refused(ludo(*command, file), "Word (.docx)")
