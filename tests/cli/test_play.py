import io
import os
import re
import signal
import subprocess
import sys

import pytest
from rich.console import Console
from rich.text import Text

from ludo import Game
from ludo.cli.terminal.screen import frame
from tests.cli.running import assert_refused, ludo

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
