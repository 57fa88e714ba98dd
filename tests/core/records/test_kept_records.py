"""Records of each format so far, which every later version must open. Never regenerate them."""

from ludo import Game, Rules
from ludo.core.game import record_of
from ludo.core.records.verification import verify_dice
from tests.cases import FIXTURES

NOTED_HASH = "5289ff05d52c999f45286e4ff6904f4d8290b910fdab02b74f6f7266bc6312da"


def test_a_rooms_record_opens_whole_and_its_dice_verify():
    game = Game.from_record((FIXTURES / "room-1.0.ludo").read_bytes())
    assert str(game.position) == "red:0,0,40,57 green:0,0,57,57 yellow:0,35,54,55 turn:green"
    assert (game.winner, game.rules) == ("green", Rules("quick"))
    assert game.names == {"red": '<b>Zoë & "अमित"</b>', "green": "Asha"}
    verdict = verify_dice(record_of(game), [NOTED_HASH])
    assert (verdict.is_proven, verdict.proven) == (True, 183)


def test_a_record_of_own_dice_against_a_bot_opens_whole_and_the_servers_rolls_verify():
    text = (FIXTURES / "own-dice-format-2.ludo").read_text(encoding="utf-8")
    game = Game.from_record(text)
    assert (game.record(), game.is_over) == (text, True)
    verdict = verify_dice(record_of(game))
    own = sum(entry.color == "red" for entry in game.history)
    assert (verdict.mismatches, verdict.proven) == ([], verdict.rolls - own)


def test_a_record_of_the_danish_board_opens_whole():
    text = (FIXTURES / "danish-format-3.ludo").read_text(encoding="utf-8")
    game = Game.from_record(text)
    assert (game.record(), str(game.position)) == (text, "red:0,57 green:6,53 yellow:57,57 turn:yellow")


def test_an_unfinished_record_under_house_rules_opens_whole():
    game = Game.from_record((FIXTURES / "house-rules-1.0.ludo").read_bytes())
    assert str(game.position) == "red:0,0,57 green:0,5,5 blue:0,0,47 turn:green die:6 sixes:1"
    assert (game.places, len(game.history), game.names) == (["red"], 12, {"red": "No #1"})
    assert (record_of(game).bots, record_of(game).undos) == ({"blue": "hard"}, 2)


def test_a_record_of_a_clubs_round_opens_whole_however_its_headers_are_typed():
    text = (FIXTURES / "club-format-4.ludo").read_text(encoding="utf-8")
    record = record_of(Game.from_record(text))
    assert (record.club, record.round, record.date[:10]) == ("Zoë's #1", "1", "2026-12-25")
    assert verify_dice(record).is_proven
    assert Game.from_record(text.replace("round: 1", "ROUND : 1").replace(" UTC", "  utc")).record() == text


def test_a_record_with_resignations_opens_whole():
    text = (FIXTURES / "resigned-format-5.ludo").read_text(encoding="utf-8")
    game = Game.from_record(text)
    assert (game.places, game.resigned, len(game.history)) == (
        ["yellow", "red", "green"],
        ["green", "red"],
        6,
    )
    assert game.record() == text


def test_a_restored_games_record_opens_whole_and_both_parts_verify():
    text = (FIXTURES / "restored-format-6.ludo").read_text(encoding="utf-8")
    game = Game.from_record(text)
    record = record_of(game)
    assert (game.record(), [proof.restored for proof in record.proofs]) == (
        text,
        [None, "2026-12-31 22:00 UTC"],
    )
    assert verify_dice(record, [proof.hash for proof in record.proofs]).is_proven
    assert verify_dice(record, [record.proofs[0].hash]).proven == 12
