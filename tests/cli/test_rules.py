import pytest

from ludo import Rules
from ludo.cli.rulebook import paragraphs
from ludo.cli.rules import rules as show_rules
from ludo.core.color import seat_players
from ludo.core.rules import PRESETS, VALUES, board_for
from tests.cli.running import assert_refused, ludo
from tests.support.rules import BASES


def test_with_no_rules_it_shows_the_classic_ones_and_every_choice():
    output = ludo("rules", COLUMNS="80").stdout
    assert output.startswith("Rules: classic\n")
    assert {*PRESETS, *VALUES} <= set(output.split())
    assert max(map(len, output.splitlines())) <= 80


def test_it_words_the_rules_that_are_given():
    words = " ".join(ludo("rules", "quick,finish=bounce").stdout.split())
    for sentence in ("with 2 pawns in the finish wins", "A 1 or a six brings", "third six", "surplus back"):
        assert sentence in words
    assert "Presets" not in words


@pytest.mark.parametrize(
    ("rules", "players", "true", "false"),
    [
        ("stars,finish=ladder", None, ["8 steps after", "is step 51", "up to a 6", "--players 6"], ["53"]),
        ("stars,finish=ladder", 5, ["six arms", "4 steps after", "is step 53", "up to a 4"], ["51", "four"]),
        (
            "teams,finish=bounce",
            6,
            ["three teams", "begins on step 54", "no further than the ramp"],
            ["Four"],
        ),
        (
            "german",
            2,
            ["goal row is steps 41 to 44", "must be the one to move", "must do so", "packed"],
            ["a blockade", "ramp", "need not bring"],
        ),
        (
            "danish",
            None,
            ["44 and 51", "9, 22, 35 and 48", "14, 27 and 40"],
            ["blockade", "safe", "six arms"],
        ),
        (
            "nigerian",
            4,
            ["two dice together", "A double six", "A sum of dice", "one pawn of each", "with your last die"],
            ["A six earns", "Roll the die", "whole roll", "sixes in a row", "are a blockade"],
        ),
        (
            "stars,bank_sixes=true",
            4,
            ["voids all three", "earns no other", "A capture or reaching the finish earns"],
            ["earlier moves stand", "A six, a capture", "two dice", "last die"],
        ),
        ("dice=2,extra_roll_on=none", 4, ["Nothing earns"], ["double six", "one at most"]),
        ("captor=finishes", 4, ["straight to the finish"], ["exception", "last die"]),
        ("master", 6, ["If its coloured ramp is open", "go round again", "step 58"], ["one lap", "partner"]),
        (
            "teams,roll_for_partner=true,ramp=after_capture,must_capture=true",
            4,
            ["you keep your turns", "does not open your partner", "must play one that does"],
            ["is skipped", "need not bring"],
        ),
        (
            "german,goal_jumps=false,must_capture=true",
            4,
            ["No pawn may pass one", "duties come first"],
            ["any pawn may be passed"],
        ),
    ],
)
def test_the_words_are_true_of_the_board(rules, players, true, false, capsys):
    show_rules(rules, players)
    words = " ".join(capsys.readouterr().out.split())
    assert [phrase for phrase in [*true, *false] if phrase in words] == true


@pytest.mark.parametrize("preset", [*PRESETS, "teams,roll_for_partner=true,ramp=after_capture"])
def test_the_words_suit_any_terminal(preset):
    rules = Rules(preset)
    assert all(map(str.isascii, paragraphs(rules, board_for(rules, seat_players(4)))))


def test_players_whom_the_rules_cannot_seat_are_refused():
    assert_refused(ludo("rules", "danish", "--players", 5), "the Danish board seats four")


@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize("switch", VALUES)
def test_rules_that_differ_read_differently(switch, players):
    rules = {Rules(f"{BASES.get(switch, 'classic')},{switch}={value}") for value in VALUES[switch]}
    assert len({tuple(paragraphs(each, board_for(each, seat_players(players)))) for each in rules}) == len(
        rules
    )
