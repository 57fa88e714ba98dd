import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Game, LudoError, RecordError, Rules, SetupError
from ludo.core.records.reading import RECORD_BYTES, read_record
from tests.core.playing import rolled

HEADER = "ludo: 1\nplayers: red yellow\nrules: classic\nname red: Zoë\nopening: red 5, yellow 2\n\n"
RECORD = HEADER + "red 6 0-1\nred 4 1-5\nyellow 3\n"
PROOF = f"dice-hash: {'a' * 64}\ndice-rolls: 3 from 1\n"


def test_own_rolls_make_a_record_of_format_2_and_end_where_the_record_does():
    typed = RECORD.replace("\n\n", "\nOwn-Dice : 3, 5 \u2013 999999999\n\n")
    written = RECORD.replace("ludo: 1", "ludo: 2").replace("\n\n", "\nown-dice: 3 5\n\n")
    assert Game.from_record(typed).record() == Game.from_record(written).record() == written


def test_a_record_is_read_and_written_alike():
    game = Game.from_record(RECORD)
    assert str(game.position) == "red:0,0,0,5 yellow:0,0,0,0 turn:red"
    assert game.record() == RECORD


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.upper().replace("ZOË", "Zoë"),
        RECORD.replace(" ", " \t ").replace("\n", "  \n\n"),
        RECORD.replace(" ", "\u00a0"),
        RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        RECORD.replace("\n", "   # a remark: why not\n"),
        RECORD.replace("-", " \u2013 "),
        RECORD.replace("1-5", "1-5."),
        RECORD.replace("red yellow", "Yellow, Red").replace("red 5, yellow 2", "yellow 2, red 5"),
        RECORD.replace("rules: classic\n", "").rstrip(),
        "\ufeff" + RECORD,
        "Sunday's game\n=====\n" + RECORD,
        "Ludo: the final, 3:1\n" + RECORD,
        "Red vs yellow\n" + RECORD,
        *(
            RECORD.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        *(f"{title}\n{RECORD}".encode(name) for title in ("Лудо", "一局") for name in ("utf-8", "utf-16")),
        b"a stray \0 byte\n" + RECORD.encode(),
    ],
    ids=lambda saved: ascii(saved[:24]),
)
def test_reading_forgives_what_editors_do(saved):
    assert Game.from_record(saved).record() == RECORD


@pytest.mark.parametrize(
    ("saved", "line"),
    [
        (RECORD.encode("cp1252"), 4),
        (("# café\n" + RECORD.replace("Zoë", "Zoe")).encode("cp1252"), 1),
        *((f"Лудо\n{RECORD}".encode(name), 5) for name in ("utf-16-le", "utf-16-be")),
    ],
    ids=["a name", "a remark", "unmarked little-endian", "unmarked big-endian"],
)
def test_an_encoding_that_would_need_a_guess_is_refused_with_the_cure(saved, line):
    with pytest.raises(RecordError, match=rf"line {line}: .* save the file as UTF-8"):
        Game.from_record(saved)


def test_a_header_above_the_version_line_is_not_taken_for_a_title():
    assert Game.from_record("rules: stars\n" + RECORD.replace("rules: classic\n", "")).rules == Rules("stars")


def test_with_no_opening_whoever_rolls_first_began():
    game = Game.from_record("ludo: 1\nplayers: red blue\nblue 6 0-1")
    assert str(game.position) == "red:0,0,0,0 blue:0,0,0,1 turn:blue"


def test_a_roll_that_awaits_its_move_is_kept():
    assert Game.from_record(rolled("red:0,0,0,9 yellow:0,0,0,0", 6).record()).die == 6


@pytest.mark.parametrize(
    ("rolls", "expected"), [("", "9 yellow:0 turn:red die:2"), ("red 2 9-11", "11 yellow:0")]
)
def test_a_starting_position_may_hold_the_first_die(rolls, expected):
    record = f"ludo: 1\nplayers: red yellow\nrules: pawns=1\nposition: red:9 yellow:0 turn:red die:2\n{rolls}"
    assert str(Game.from_record(record).position).startswith(f"red:{expected}")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            HEADER + "red 6 0-1\nred 4 1-6",
            "line 8: red cannot play 1-6: a 4 takes the pawn on step 1 to step 5",
        ),
        (HEADER + "yellow 6 0-1", "line 7: it is red's turn, not yellow's"),
        (HEADER + "red 7", "line 7: a die shows 1 to 6, not 7"),
        (HEADER + "red 0", "line 7: a die shows 1 to 6, not 0"),
        (HEADER + "pink 3", "line 7: unknown colour 'pink'"),
        (HEADER + "red 3 0-1", "line 7: red has no move to play as 0-1: only a six"),
        (HEADER + "red 6\nred 4 1-5", "line 7: red's 6 needs its move: 0-1"),
        (HEADER + "red 6 0-1 red 4 1-5", "line 7: '0-1 red 4 1-5' is not a move"),
        (HEADER + "red pass", "line 7: red cannot play pass"),
        (HEADER + "red six", "line 7: cannot read 'red six'"),
        (HEADER + "rule: stars", "line 7: unknown header 'rule'"),
        (HEADER + "rules: stars", "line 7: rules is given twice"),
        (HEADER + "name blue: Asha", "line 7: blue is not playing"),
        (
            HEADER + "position: red:0,0,0,0 yellow:0,0,0,0 turn:red",
            "line 5: a record begins with an opening or",
        ),
        (HEADER + f"dice-secret: {'a' * 64}", "line 7: dice-secret must follow a dice-hash"),
        (HEADER + "dice-hash: abc", "line 7: expected 64 hex digits"),
        (HEADER + PROOF + PROOF, "line 9: this proof's rolls must follow"),
        (HEADER + "own-dice: 3-x", "line 7: cannot read '3-x': list the rolls in rising order"),
        (HEADER + "own-dice: 5-3", "line 7: cannot read '5-3'"),
        (HEADER + "own-dice: 3-5\nown-dice: 5", "line 8: cannot read '5'"),
        (HEADER + "round: last", "line 7: a round is a number or 'final', not 'last'"),
        (HEADER + "date: 2026-02-30", "line 7: a date is written as in"),
        (HEADER + "club:", "line 7: a name needs at least one character"),
        (RECORD.replace("classic", "teams"), "line 3: teams=true needs four players"),
        (RECORD.replace("classic", "jokers=1"), "line 3: unknown switch 'jokers'"),
        (RECORD.replace("yellow 2", "yellow 5"), "line 5: the opening lacks a roll by red"),
        (RECORD.replace("yellow 2", "yellow two"), "line 5: cannot read 'yellow two' in the opening"),
        (RECORD.replace("yellow 2", "yellow 9"), "line 5: a die shows 1 to 6, not 9"),
        (RECORD.replace("ludo: 1", "ludo: 8\nnew: thing"), "line 1: format 8 is from a newer Fair Ludo"),
        (RECORD.replace("ludo: 1\n", ""), "line 1: this is not a Ludo record"),
        ("ludo: 1\n", "lacks a line such as 'players: red yellow'"),
        ("", "the record is empty"),
        (RECORD.encode("utf-16")[:-1], "save the file as UTF-8"),
        (RECORD + "#" * RECORD_BYTES, "the limit is 1,000,000 bytes"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_bad_record_is_refused_with_the_line_and_the_cause(record, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        Game.from_record(record)


def name_after_round_trip(name):
    return Game.from_record(Game(2, names={"red": name}).record().encode()).names["red"]


@pytest.mark.parametrize(
    "name",
    ['<b>Zoë & "अमित"</b>', "[red]x", "No #1", "#", '"Ace"', "a:  b\\", "A\u2013B", "👩\u200d🚀", "ludo: 2"],
)
def test_a_name_survives_a_round_trip_as_typed(name):
    assert name_after_round_trip(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((name, name) for name in ("Player #2", "Player  #2", "Table # 4", "#1", "The #winners", "C#")),
        ("Player #2  # a remark", "Player #2"),
        ("Zoë\t# a remark", "Zoë"),
        ('"Player  # 2" # a remark', "Player  # 2"),
    ],
)
def test_a_number_sign_does_not_cut_a_name(typed, name):
    text = RECORD.replace("\n\n", f"\nname yellow: {typed}\nclub: {typed}\n\n")
    for record in (read_record(text), read_record(Game.from_record(text).record())):
        assert record.names["yellow"] == name
    assert read_record(text).club == name


@pytest.mark.parametrize("line", ["round: final", "round: 1", "bot red: medium", "date: 2026-03-29"])
def test_a_number_sign_does_not_cut_another_header(line):
    plain, remarked, numbered = (RECORD.replace("\n\n", f"\n{line}{end}\n\n") for end in ("", " #x", " #2"))
    assert read_record(remarked) == read_record(plain)
    with pytest.raises(RecordError, match=r"line 6: .* #2'"):
        read_record(numbered)


@given(st.text(max_size=40))
def test_any_name_is_refused_or_survives(name):
    with suppress(SetupError):
        assert name_after_round_trip(name) == name.strip()


@st.composite
def mangled(draw, text):
    scraps = st.text(max_size=3) | st.sampled_from([*text.split(), *'0769:,-#"\n =+', "9" * 5000])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(scraps) + text[at + draw(st.integers(0, 4)) :]
    return text


@pytest.mark.parametrize(
    ("read", "write", "sample"),
    [
        (Game.from_record, Game.record, HEADER + PROOF + RECORD.removeprefix(HEADER)),
        (Game.from_position, lambda game: str(game.position), "red:0,0,12,57 yellow:0,0,0,40 turn:red die:4"),
        (Rules, str, "stars,entry_rolls=1+6,pawns=3"),
        (lambda move: rolled("red:0,0,0,12 green:0,0,0,2", 3).play(move), str, "12-15"),
    ],
    ids=["record", "position", "rules", "move"],
)
@given(data=st.data())
@settings(max_examples=250)
def test_mangled_text_is_refused_in_one_line_or_read_stably(read, write, sample, data):
    try:
        written = write(read(data.draw(mangled(sample))))
    except LudoError as error:
        assert str(error).isprintable()  # noqa: PT017 - either outcome is allowed
    else:
        assert write(read(written)) == written


@given(st.binary(max_size=200))
def test_arbitrary_bytes_are_not_a_record(data):
    with pytest.raises(RecordError):
        Game.from_record(data)


def test_a_record_with_an_invisible_name_still_opens():
    written = RECORD.replace("Zoë", "\u3164")
    assert Game.from_record(written).record() == written
