import io
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ludo import Color, Game
from ludo.cli.terminal.answers import help_lines
from ludo.cli.terminal.screen import frame
from ludo.cli.terminal.seating import filled_seats
from ludo.core.game import record_of
from ludo.core.records.record import write_record
from tests.cli.running import assert_refused, ludo
from tests.core.records.test_proof import OTHER_SECRET, proven_record, with_proof

NAME = '<b>Zoë & "अमित"</b>'
CHOOSING = "ludo: 1\nplayers: red yellow\nposition: red:0,0,0,9 yellow:0,0,0,0 turn:red\n\nred 6\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Reads the one game that `ludo play` has saved."""
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))

    def read():
        (file,) = (tmp_path / "terminal").iterdir()
        return file, Game.from_record(file.read_bytes())

    return read


@pytest.fixture
def choosing(tmp_path):
    file = tmp_path / "own.ludo"
    file.write_text(CHOOSING, encoding="utf-8")
    return file


def test_humans_and_bots_play_to_a_winner(saved):
    seats = ["--red", NAME, "--green", "[red]x", "--blue", "Bot: Easy"]
    result = ludo("play", *seats, "--rules", "quick", "--seed", 1, stdin="1\n" * 1000)
    game = saved()[1]
    assert game.is_over
    assert game.names == {"red": NAME, "green": "[red]x"}
    assert f"({game.winner}) wins!" in result.stdout
    assert f"{NAME} (red) rolls" in result.stdout
    assert "[red]x (green) rolls" in result.stdout


def test_a_typo_asks_again_and_the_number_picks_the_move(saved, choosing):
    result = ludo("play", "--resume", choosing, stdin="x\n3\n\n2\n")
    assert "'x' is not a choice" in result.stdout
    assert saved()[1].position.pawns["red"] == (0, 0, 0, 15)
    assert choosing.read_text(encoding="utf-8") == CHOOSING


def test_h_ranks_the_choices_and_plays_none(saved, choosing):
    result = ludo("play", "--resume", choosing, stdin="h\n")
    assert sorted(re.findall(r"^\[(\d)\] [\d.]+% chance: ", result.stdout, re.M)) == ["1", "2"]
    assert saved()[1].die == 6


def test_help_and_an_early_hint_play_nothing(saved):
    result = ludo("play", "--red", "A", "--blue", "B", "--rules", "stars", stdin="?\nh\nu\n")
    assert "ludo rules stars" in result.stdout
    assert "none before you roll" in result.stdout
    assert "no earlier choice" in result.stdout
    assert saved()[1].history == []
    assert "undos" not in saved()[1].record()


def test_undo_says_how_far_it_went_and_the_dice_fall_again_after_a_resume(saved, choosing):
    ludo("play", "--resume", choosing, "--seed", 17, stdin="2\n" + "\n" * 12)
    file, played = saved()
    result = ludo("play", "--resume", stdin="u\n")
    assert 'red takes back "9 to 15" and the 12 rolls since' in result.stdout
    assert (len(saved()[1].history), saved()[1].die) == (1, 6)
    ludo("play", f"--resume={file}", stdin="2\n" + "\n" * 12)
    assert saved()[1].history == played.history
    assert "undos: 1" in saved()[1].record()


def test_after_an_undo_the_same_play_meets_the_same_replies(saved, tmp_path):
    file = tmp_path / "own.ludo"
    record = CHOOSING.replace("yellow:0,0,0,0", "yellow:1,2,3,4").replace(
        "position", "bot yellow: random\nposition"
    )
    file.write_text(record, encoding="utf-8")
    result = ludo("play", "--resume", file, "--seed", 17, stdin=("2\n" + "\n" * 6 + "u\n") * 2)
    first, second = (re.findall(r".* rolls \d: .*", part) for part in result.stdout.split("takes back")[:2])
    assert first == second
    assert sum("(yellow)" in line for line in first) > 3


@pytest.mark.parametrize(
    ("named", "players", "seats"),
    [
        ({}, 2, {"red": "human", "yellow": "bot:medium"}),
        ({}, 3, {"red": "human", "green": "bot:medium", "yellow": "bot:medium"}),
        ({"purple": "Asha"}, 2, {"yellow": "bot:medium", "purple": "Asha"}),
        ({"orange": "Asha"}, None, {**dict.fromkeys(Color, "bot:medium"), "orange": "Asha"}),
        ({}, 5, {**dict.fromkeys([*Color, "orange"], "bot:medium"), "red": "human"}),
        ({"green": "Asha"}, 2, {"green": "Asha", "blue": "bot:medium"}),
        ({"yellow": "bot:hard"}, 2, {"red": "human", "yellow": "bot:hard"}),
        ({"red": "A", "blue": "B"}, 3, {"red": "A", "green": "bot:medium", "blue": "B"}),
        ({"red": "bot:easy", "green": "bot:easy"}, 2, {"red": "bot:easy", "green": "bot:easy"}),
    ],
)
def test_players_fills_the_seats_that_are_not_named(named, players, seats):
    assert filled_seats({Color(color): who for color, who in named.items()}, players) == seats


def test_teams_with_orange_alone_named_fill_all_six_seats():
    assert len(filled_seats({Color.ORANGE: "Asha"}, None, in_teams=True)) == 6


def test_a_person_with_a_bots_name_is_told_how_to_seat_the_bot(saved):
    result = ludo("play", "--players", 2, "--yellow", "Expert")
    assert "To seat the bot: --yellow bot:expert" in result.stdout
    assert (saved()[1].players, saved()[1].names) == (["red", "yellow"], {"yellow": "Expert"})


def test_a_bare_resume_finds_the_last_game_that_can_go_on(saved, choosing, tmp_path):
    assert_refused(ludo("play", "--resume"), "no terminal game is saved")
    ludo("play", "--players", 2, "--red", "bot:easy", "--yellow", "bot:easy", "--rules", "quick")
    finished, _ = saved()
    assert_refused(ludo("play", "--resume"), "no terminal game can go on")
    result = ludo("play", "--resume", finished.stem)
    assert "This game is over" in result.stdout
    assert "goes on" not in result.stdout
    older = choosing.rename(finished.with_name("older.ludo"))
    os.utime(older, (0, 0))
    result = ludo("play", "--resume", "--seed", 1, stdin="2\n")
    assert "Your last game is over" in result.stdout
    assert "red 6 9-15" in older.read_text(encoding="utf-8")


def test_the_end_of_input_saves_a_game_that_resumes_with_its_bots(saved):
    result = ludo("play", "--rules", "quick", "--seed", 2, stdin="1\n" * 5)
    file, game = saved()
    assert (result.returncode, game.is_over) == (0, False)
    assert f"ludo play --resume {file}" in result.stdout.replace("'", "")
    result = ludo("play", "--resume", file, stdin="1\n" * 1000)
    assert "(green), roll" not in result.stdout
    assert saved()[1].is_over
    assert saved()[1].history[: len(game.history) - 1] == game.history[:-1]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_saves_the_roll_that_awaits_its_move(saved, choosing):
    command = [sys.executable, "-m", "ludo", "play", "--resume", str(choosing)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        shown = b""
        while b"quits): " not in shown:
            shown += process.stdout.read1() or pytest.fail(f"it ended early: {shown}")
        process.send_signal(signal.SIGINT)
        assert b"ludo play --resume" in process.stdout.read()
    assert (process.returncode, saved()[1].die) == (0, 6)


def test_an_unwritable_data_folder_falls_back_to_the_working_one(tmp_path, monkeypatch, choosing):
    monkeypatch.chdir(tmp_path)
    ludo("play", "--resume", choosing, stdin="q\n", LUDO_DATA_DIR=str(choosing / "data"))
    (file,) = set(tmp_path.glob("*.ludo")) - {choosing}
    assert Game.from_record(file.read_bytes()).die == 6


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--red", "bot:clever"], "unknown bot 'clever'"),
        (["--resume", "x", "--red", "Asha"], "from the record"),
        (["--resume", "--players", 2], "from the record"),
        (["--players", 7], "'--players': Ludo is for two to six players, not 7"),
        (["--orange", "Asha", "--rules", "german"], "it has no orange"),
        (["--players", 5, "--rules", "teams"], "needs all six, not 5"),
        (["--players", 1], "Ludo is for two to six players, not 1"),
        (["--players", 2, "--red", "A", "--green", "B", "--blue", "C"], "3 seats are named"),
        (["--players", 3, "--rules", "teams"], "teams=true needs four players, not 3"),
    ],
)
def test_a_bad_table_is_refused(flags, cause):
    assert_refused(ludo("play", *flags), cause)


def test_the_screen_fits_80_by_24_and_reads_without_colour():
    header = "".join(f"name {color}: {'W' * 40}\n" for color in ("red", "green", "yellow", "blue"))
    position = "red:0,3,9,20 green:0,0,30,30 yellow:0,0,0,0 blue:0,0,0,57 turn:red die:6"
    game = Game.from_record(f"ludo: 1\nplayers: red green yellow blue\n{header}position: {position}")
    screen = io.StringIO()
    Console(file=screen, width=80).print(frame(game, ["a choice"] * 5, [Text("news " * 30)] * 20))
    lines = screen.getvalue().splitlines()
    assert len(lines) == 23  # and the prompt
    assert max(map(len, lines)) <= 80
    board = " ".join(line[:45] for line in lines[:15]).replace("]", "] ").split()
    assert {"[1]", "[2]", "[3]", "[4]", "G2", "Y", "B", "P"} <= set(board)


@pytest.mark.parametrize("name", ["W" * 40, "語" * 40, "You"])
def test_players_of_one_name_are_told_apart_on_the_screen_and_the_help_fits(name):
    game = Game(4, "quick", names=dict.fromkeys(Color, name))
    screen = io.StringIO()
    remarks = list(map(Text, help_lines(game)))
    Console(file=screen, width=80).print(frame(game, ["roll"], [Text("news")] * 20, remarks))
    lines = screen.getvalue().splitlines()
    assert (len(lines), max(map(cell_len, lines)) <= 80) == (23, True)
    assert all(f"({color})" in screen.getvalue() for color in Color)
    assert [line.rstrip() for line in lines[-len(remarks) :]] == help_lines(game)


@pytest.mark.parametrize(
    ("spare", "changes", "is_kept"),
    [(0, {}, True), (1, {}, False), (0, {"secret": OTHER_SECRET}, False)],
    ids=["sound", "cut", "false"],
)
def test_a_game_goes_on_under_no_proof_that_fails(saved, tmp_path, spare, changes, is_kept):
    whole = proven_record()
    begun = replace(whole, entries=whole.entries[:5])
    record = with_proof(begun, count=len(begun.dice) + spare, **changes)
    file = tmp_path / "download.ludo"
    file.write_text(write_record(record), encoding="utf-8")
    result = ludo("play", "--resume", file, "--seed", 1, stdin="\n1\n" * 3)
    copy, game = saved()
    assert len(record_of(game).dice) > len(record.dice)
    assert record_of(game).proofs == (record.proofs if is_kept else ())
    assert ("its rolls now count as unproven" in result.stdout) is not is_kept
    assert ludo("verify", copy).returncode == 3


def test_resigning_asks_first_and_ends_a_game_of_two(saved, choosing):
    typed = "?\nresign\n\nresign blue\nresign mauve\nResign\ny\n"
    told = ludo("play", "--resume", choosing, stdin=typed).stdout
    assert "resign gives up the game." in told
    assert told.count("red would take place 2, and the game would end.") == 2
    assert "Cannot resign: blue is not playing." in told
    assert "yellow wins! Places: yellow, red. Resigned: red (place 2)." in told
    file, game = saved()
    assert game.record().endswith("\nred 6\nred resigns\n")
    assert "red rolls 6.\nred resigns.\n" in ludo("replay", file).stdout
    assert "red resigns." in ludo("replay", file, "--step", stdin="\n").stdout
    assert "yellow won; red resigned" in ludo("games").stdout
    assert re.search(r"Resigning +-\d+ +\+\d+", ludo("review", file).stdout)


def test_a_bot_moves_for_a_resigner_also_after_resuming(saved):
    seats = ["--red", "human", "--green", "human", "--blue", "bot:easy", "--rules", "quick", "--seed", 1]
    told = ludo("play", *seats, stdin="1\n" * 6 + "resign blue\nresign green\nyes\nu\n").stdout
    assert "A bot plays blue, and only a person can resign." in told
    assert "green would take place 3, and a bot would move those pawns on." in told
    assert "no earlier choice to go back to since the resignation" in told
    assert saved()[1].resigned == ["green"]
    told = ludo("play", "--resume", stdin="1\n" * 1000).stdout
    assert "green rolls" in told
    assert "green, " not in told.partition("Places:")[0].replace("taking green, ", "")
    assert saved()[1].places[2] == "green"
    assert "Resigned: green (place 3)." in told
