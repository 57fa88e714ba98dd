"""The terminal on six arms, the German board and the Danish board."""

import io
import json

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.console import Console
from rich.text import Text

from ludo import Game
from ludo.cli.terminal.answers import help_lines
from ludo.cli.terminal.narration import move_words
from ludo.cli.terminal.screen import frame
from ludo.cli.terminal.stepping import told_entries
from ludo.core.color import COLORS
from ludo.core.drawing import PALETTE, PAPER, TINTS
from ludo.core.game import record_of
from tests.cli.running import ludo

CROWDED = {
    "stars,may_pass=true": "red:0,3,20,55 green:5,57,57,57 yellow:0,0,12,12 blue:0,0,0,30 orange:0,0,1,54 "
    "purple:0,7,30,40 turn:red die:6",
    "german": "red:5,12,39,44 green:0,0,0,7 yellow:0,41,43,44 blue:0,0,0,1 turn:red die:2",
    "danish": "red:3,7,49,56 green:0,0,0,44 yellow:0,0,38,38 blue:0,0,0,22 turn:red die:2",
}


@pytest.mark.parametrize(
    ("rules", "position", "die", "move", "told"),
    [
        ("danish", "red:3 green:0", 2, "3-12", "3 to 5, star jump to 12."),
        ("danish", "red:49 green:0", 2, "49-57", "49 to 51, star jump to the finish."),
        ("danish", "red:56 green:0", 4, "56-54", "56 to 54, on the bounce."),
        (
            "danish",
            "red:7 blue:22",
            2,
            "7-0",
            "7 to 9, sent back to the yard by blue on a globe (forced: there is no other move).",
        ),
        ("danish", "red:2,13 green:0,1", 1, "13-0", "13 to 14, sent back to the yard by green on a globe."),
        ("danish", "red:1,3 yellow:31,31", 2, "3-0", "3 to 5, sent back to the yard by yellow's pair."),
        (
            "danish",
            "red:1,3 green:0,44 yellow:38,38",
            2,
            "3-0",
            "3 to 5, star jump to 12, taking green, sent back to the yard by yellow's pair.",
        ),
        ("german", "red:0,1,9 green:0,0,0", 3, "1-4", "1 to 4 (forced: the start must be cleared)."),
        ("german", "red:0,9 green:0,0", 6, "0-1", "enter a pawn (forced: a pawn must come out)."),
        ("german", "red:0,1 green:0,0", 3, "1-4", "1 to 4."),
        ("german", "red:9,39 green:0,0", 3, "39-42", "39 to 42 in the goal row."),
        (
            "german",
            "red:40,42 green:0,0",
            5,
            None,
            "no move. The pawn on 42 would run past the end of the goal row; "
            "the pawn on 40 would run past the end of the goal row.",
        ),
        ("german", "red:39,44 green:0,0", 5, None, "no move. The pawn on 39 would land on its own colour."),
        ("german", "red:0,43,44 green:0,0,0", 3, None, "no move. Only a six brings a pawn out of the yard."),
        ("classic", "red:9,53 purple:0,0", 4, "53-57", "53 to the finish."),
        ("classic", "red:43 purple:1", 3, "43-46", "43 to 46, taking purple."),
    ],
)
def test_a_roll_is_told_as_what_it_is(rules, position, die, move, told):
    pawns = position.split()[0].count(",") + 1
    game = Game.from_position(f"{position} turn:red", f"{rules},pawns={pawns}")
    game.roll(die)
    if move:
        game.play(move)
    assert list(told_entries(record_of(game))) == [f" rolls {die}: {told}"]


@pytest.mark.parametrize("asks_for_help", [False, True])
@pytest.mark.parametrize("rules", CROWDED)
def test_a_crowded_screen_fits_80_by_24_with_every_player_and_each_choice_whole(rules, asks_for_help):
    game = Game.from_position(CROWDED[rules], rules)
    names = "".join(f"name {color}: {'語' * 40}\n" for color in game.players)
    game = Game.from_record(game.record().replace("position:", f"{names}position:"))
    choices = [move_words(game, move) for move in game.legal_moves]
    remarks = help_lines(game) if asks_for_help else []
    screen = io.StringIO()
    Console(file=screen, width=80).print(frame(game, choices, [Text("news")] * 30, list(map(Text, remarks))))
    lines = screen.getvalue().splitlines()
    assert (len(lines), max(map(cell_len, lines)) <= 80) == (23, True)
    assert "…" not in screen.getvalue()
    assert all(f"({color})" in screen.getvalue() for color in game.players)
    assert set(remarks) <= {line.rstrip() for line in lines}
    edge = lines[0].index("> 語")
    panel = " ".join(" ".join(line[edge:] for line in lines).split())
    assert all(f"[{number}] {words}" in panel for number, words in enumerate(choices, 1))


def test_no_two_colours_are_one_on_a_terminal_of_256():
    paints = [PAPER, *PALETTE.values(), *TINTS.values()]
    assert len({Color.parse(paint).downgrade(ColorSystem.EIGHT_BIT).number for paint in paints}) == len(
        paints
    )


def test_a_choice_that_loses_the_pawn_says_so_first_and_can_be_undone(tmp_path):
    file = tmp_path / "game.ludo"
    file.write_text(Game.from_position("red:0,0,2,7 blue:0,0,0,22 turn:red die:2", "danish").record())
    asked, played = ludo("play", "--resume", file, stdin="2\nu\n").stdout.split("red rolls 2")
    assert "[2] 7 to 9, sent back to the yard" in asked
    assert 'red takes back "7 to 9, sent back to the yard by blue on a globe".' in played


@pytest.mark.parametrize(
    ("flags", "colors"),
    [
        (["--players", 6, "--purple", "Asha", "--rules", "pawns=2,pawns_to_win=1,entry_rolls=1+2+6"], COLORS),
        (["--players", 2, "--rules", "german,pawns=2"], ["red", "yellow"]),
        (["--players", 3, "--rules", "danish,pawns=2"], COLORS[:3]),
    ],
    ids=["six arms", "german", "danish"],
)
def test_a_game_is_left_listed_resumed_to_its_winner_and_read_again(flags, colors, tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    ludo("play", *flags, "--seed", 3, stdin="1\n" * 3)
    (listed,) = json.loads(ludo("games", "--json").stdout)
    assert (listed["status"], [player["color"] for player in listed["players"]]) == ("playing", list(colors))
    assert " wins!" in ludo("play", "--resume", "--seed", 3, stdin="1\n" * 2000).stdout
    record = ludo("games", "export", listed["id"]).stdout
    winner = Game.from_record(record).winner
    assert winner in ludo("replay", "-", stdin=record).stdout.splitlines()[-1]
    assert ludo("verify", "-", stdin=record).returncode == 3
