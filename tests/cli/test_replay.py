import json
import subprocess
import sys
from contextlib import suppress

from tests.cli.running import assert_refused, ludo, ludo_process
from tests.core.records.test_records import RECORD


def test_json_gives_the_position_the_winner_and_the_rolls(tmp_path):
    file = tmp_path / "game.ludo"
    file.write_text(RECORD, encoding="utf-16")
    expected = {"position": "red:0,0,0,5 yellow:0,0,0,0 turn:red", "winner": None, "rolls": 3, "resigned": []}
    assert json.loads(ludo("replay", file, "--json").stdout) == expected


def test_a_replay_tells_each_roll_with_names_as_typed():
    shown = ludo("replay", "-", stdin=RECORD.replace("Zoë", "[red]x :smile:")).stdout
    assert "[red]x :smile: (red) rolls 4: 1 to 5." in shown
    assert "yellow rolls 3: no move." in shown


def test_a_terminal_that_lacks_a_names_letters_still_shows_the_game(tmp_path):
    file = tmp_path / "game.ludo"
    file.write_text(RECORD, encoding="utf-8")
    result = ludo_process("replay", file, PYTHONIOENCODING="ascii", LC_ALL="C", PYTHONUTF8="0")
    assert (result.returncode, "Zo? (red) begins." in result.stdout) == (0, True)


def test_an_illegal_line_is_named():
    assert_refused(ludo("replay", "-", stdin=RECORD + "red 2 5-8\n"), "line 10: red cannot play 5-8")


def test_a_pipe_past_the_limit_is_refused_without_waiting_for_its_end():
    command = [sys.executable, "-m", "ludo", "replay", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        with suppress(OSError):
            process.stdin.write(b"#" * 1_100_000)
        assert process.wait(timeout=60) == 1
        assert b"too large" in process.stderr.read()
