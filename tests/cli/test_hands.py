"""The terminal under the rules with dice in hand, shut ramps and partners who roll for each other."""

import io
import random
import re

import pytest
from rich.console import Console
from rich.text import Text

from ludo import Game
from ludo.cli.terminal.answers import help_lines
from ludo.cli.terminal.narration import move_words, result
from ludo.cli.terminal.screen import HEIGHT, frame
from ludo.cli.terminal.stepping import told_entries
from ludo.core.game import record_of
from tests.cli.running import ludo

BANKED = "stars,bank_sixes=true"
PARTNERS = "teams,roll_for_partner=true"
FOR_YELLOW = "red:57,57,57,57 green:0,0,0,0 yellow:0,0,3,9 blue:0,0,0,0"
NEEDS_SIX = "Only a six brings a pawn out of the yard."


def game_after(rules, position, *actions):
    """Red is to roll. A number is a roll, and text a move."""
    game = Game.from_position(f"{position} turn:red", rules)
    for action in actions:
        game.roll(action) if isinstance(action, int) else game.play(action)
    return game


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Resumes a game with people in every seat, and gives what was shown and the game that was saved."""
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))

    def typing(game, *keys):
        file = tmp_path / "own.ludo"
        file.write_text(game.record(), encoding="utf-8")
        done = ludo("play", "--resume", file, "--seed", 1, stdin="".join(f"{key}\n" for key in keys))
        assert (done.returncode, done.stderr) == (0, "")
        (saved,) = (tmp_path / "terminal").iterdir()
        return done.stdout, Game.from_record(saved.read_bytes())

    return typing


@pytest.mark.parametrize(
    ("rules", "position", "actions", "told"),
    [
        (
            "nigerian",
            "red:0,0,0,0 yellow:0,0,0,0",
            [3, 6, "0-1", "1-4"],
            ["", " rolls 6 and 3, and plays the 6: enter a pawn.", " plays the 3: 1 to 4."],
        ),
        ("nigerian", "red:0,0,0,0 yellow:0,0,0,0", [2, 4], ["", f" rolls 4 and 2: no move. {NEEDS_SIX}"]),
        ("nigerian", "red:0,0,0,0 yellow:0,0,0,0", [2], [" rolls 2, the first of two dice."]),
        (
            "nigerian",
            "red:0,0,5,30 yellow:0,0,7,7",
            [3, 2, "30-57/3"],
            ["", " rolls 3 and 2, and plays the 3: 30 to 33, taking yellow, on to the finish."],
        ),
        (
            "nigerian",
            "red:0,0,0,30 yellow:0,0,0,7",
            [3, 2, "30-33"],
            [
                "",
                " rolls 3 and 2, and plays the 3: 30 to 33, no capture. "
                "No other pawn could play a die that is left.",
            ],
        ),
        (
            "nigerian",
            "red:0,0,0,54 yellow:0,0,0,0",
            [3, 2, "54-57"],
            ["", f" rolls 3 and 2, and plays the 3: 54 to the finish. The 2 is lost. {NEEDS_SIX}"],
        ),
        (
            "nigerian",
            "red:54,57,57,57 yellow:0,0,0,0",
            [3, 2, "54-57"],
            [
                "",
                " rolls 3 and 2, and plays the 3: 54 to the finish. "
                "Red has finished, so no other die is played.",
            ],
        ),
        (
            BANKED,
            "red:0,0,0,0 yellow:0,0,0,0",
            [6, 2, "0-1", "1-3"],
            [" rolls 6, and holds it.", " rolls 2, and plays the 6: enter a pawn.", " plays the 2: 1 to 3."],
        ),
        (
            BANKED,
            "red:0,0,0,0 yellow:0,0,0,0",
            [6, 6, 6],
            [
                *[" rolls 6, and holds it."] * 2,
                " rolls 6: no move for 6, 6 and 6. A third six voids all three.",
            ],
        ),
        ("master", "red:0,0,0,50 yellow:0,0,0,0", [2, "50-58"], [" rolls 2: 50 to 58, past the shut ramp."]),
        (
            "master",
            "red:0,0,0,30 yellow:0,0,0,7",
            [3, "30-33"],
            [" rolls 3: 30 to 33, taking yellow. Red's ramp opens."],
        ),
        (
            "must_capture=true",
            "red:0,0,5,30 yellow:0,0,0,7",
            [3, "30-33"],
            [" rolls 3: 30 to 33, taking yellow (forced: a player who can capture must)."],
        ),
        (PARTNERS, FOR_YELLOW, [2, "3-5"], [" rolls 2 for yellow: 3 to 5."]),
        (
            "german,goal_jumps=false,pawns=2",
            "red:40,42 yellow:0,0",
            [3],
            [
                " rolls 3: no move. The pawn on 42 would run past the end of the goal row; "
                "the pawn on 40 may not pass one that stands in the goal row."
            ],
        ),
    ],
)
def test_each_ruling_is_told(rules, position, actions, told):
    record = record_of(Game.from_record(game_after(rules, position, *actions).record()))
    assert list(told_entries(record)) == told


def test_one_press_throws_two_dice(play):
    shown, game = play(game_after("nigerian", "red:0,0,5,9 yellow:0,0,0,0"), "")
    assert [entry.die is not None for entry in game.history] == [True, True]
    assert "Hand: {} and {}".format(*game.hand) in shown


def test_half_a_throw_of_the_players_own_dice_is_completed_with_one_die(play):
    shown, game = play(game_after("nigerian", "red:0,0,5,9 yellow:0,0,0,0", 4), "")
    assert "Held: 4" in shown
    assert (len(game.history), len(game.hand)) == (2, 2)


def test_a_person_chooses_the_die_and_takes_back_either_move(play):
    start = game_after("nigerian", "red:0,0,5,9 yellow:0,0,0,0", 2, 4)
    shown, game = play(start, 3, 1, "u", "u", 2)
    assert re.findall(r"\[\d\] (die.*\d)", shown)[:4] == [
        *("die 2: 5 to 7", "die 4: 5 to 9", "die 2: 9 to 11", "die 4: 9 to 13")
    ]
    assert all(marks in shown for marks in ("1/2", "3/4"))
    assert re.findall(r'takes back "(.*)"', shown) == ["5 to 9", "die 2: 9 to 11"]
    assert (game.position.pawns["red"], game.hand) == ((0, 0, 9, 11), ())


def test_a_hand_that_ends_alike_in_any_order_plays_itself_and_is_no_choice_to_undo(play):
    shown, game = play(game_after("nigerian", "red:0,0,0,9 yellow:0,0,0,0", 2, 4), "u")
    assert game.position.pawns["red"] == (0, 0, 0, 15)
    assert "no earlier choice" in shown


def test_a_lone_pawn_is_asked_about_where_the_order_matters(play):
    shown, game = play(game_after("nigerian", "red:0,0,0,54 yellow:0,0,0,0", 3, 2))
    assert "[2] die 3: 54 to the finish," in shown
    assert "losing the 2" in shown
    assert game.hand == (3, 2)


def test_a_finished_partner_is_shown_whose_pawns_they_move(play):
    shown, game = play(game_after(PARTNERS, FOR_YELLOW), "", 2)
    assert "red, roll for yellow (Enter" in shown
    assert "Moving yellow's pawns" in shown
    assert game.position.pawns["yellow"] != (0, 0, 3, 9)


def test_a_record_that_stops_within_a_turn_says_what_is_awaited():
    position = "red:0,0,5,9 yellow:0,0,0,0"
    assert result(game_after(BANKED, position, 6)).plain == "red holds 6, and is to roll."
    assert result(game_after(BANKED, position, 6, 6, 1)).plain == "red has 6, 6 and 1 to play."


def test_stepping_takes_two_dice_at_once_and_each_move_alone(tmp_path):
    file = tmp_path / "game.ludo"
    game = game_after("nigerian", "red:0,0,5,9 yellow:0,0,0,0", 2, 4, "5-7", "9-13", 1, 3)
    file.write_text(game.record(), encoding="utf-8")
    shown = ludo("replay", file, "--step", stdin="\n\nh\n\n1\nb\n").stdout
    screens = re.split(r" \(Enter.*quits\): ", shown)[1:-1]
    assert [screen.splitlines()[-1] for screen in screens] == [
        *["Roll 2 of 4"] * 3,
        *("Roll 4 of 4", "Roll 2 of 4", "The start"),
    ]
    assert "Hand: 4" in screens[0]
    assert "red plays the 4: 9 to 13." in screens[1]
    assert sorted(re.findall(r"^(\S+) [\d.]+% chance", screens[2], re.M)) == ["7-11", "9-13"]
    assert "yellow rolls 3 and 1: no move." in screens[3]


def test_a_shut_ramp_is_drawn_until_its_colour_captures():
    game = game_after("master", "red:0,0,30,58 yellow:0,0,0,7")

    def marks():
        return game.position.board().count("x"), game.position._repr_svg_().count('class="shut"')

    assert marks() == (10, 2)
    game.roll(3)
    game.play("30-33")
    assert marks() == (5, 1)
    assert "x shut ramp" in " ".join(help_lines(game))


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("nigerian,ramp=after_capture,start_out=4", 6),
        (f"{BANKED},captor=finishes,teams=true,roll_for_partner=true,start_out=4", 4),
    ],
)
def test_every_choice_of_a_hand_fits_the_screen(rules, players):
    game, chance, most = Game(players, rules, seed=5), random.Random(5), 0
    while not game.is_over and len(game.history) < 400:
        if len(game.legal_moves) > 4:
            choices = [move_words(game, move) for move in game.legal_moves]
            screen = Console(file=io.StringIO(), width=80)
            screen.print(frame(game, choices, [Text("news")] * 9))
            rows = screen.file.getvalue().splitlines()
            assert (len(rows) <= HEIGHT, rows[-1]) == (True, "news")
            assert any(f"[{len(choices)}] die" in row for row in rows)
            most = max(most, len(choices))
        game.play(chance.choice(game.legal_moves)) if game.legal_moves else game.roll()
    assert most >= 7


@pytest.mark.parametrize("rules", ["nigerian", f"{BANKED},ramp=after_capture", f"{PARTNERS},dice=2"])
def test_a_whole_game_is_told_alike_as_it_is_played_and_in_its_replay(rules, tmp_path):
    arguments = ("play", "--rules", f"{rules},pawns=2", "--seed", 1)
    played = ludo(*arguments, stdin="1\n" * 2000, LUDO_DATA_DIR=str(tmp_path)).stdout
    (file,) = (tmp_path / "terminal").iterdir()
    assert Game.from_record(file.read_bytes()).is_over
    told = re.compile(r" (?:rolls|plays the) \d.*")
    assert told.findall(played) == told.findall(ludo("replay", file).stdout) != []
