from collections import Counter
from dataclasses import replace

import pytest

from ludo import Color, Game, Rules
from ludo.core.game import record_of, replay
from ludo.core.opening import roll_opening
from ludo.core.records.proof import Proof, hash_of, proven_die
from ludo.core.records.record import Record, write_record
from ludo.core.records.verification import verify_dice

SECRET = bytes(range(32)).hex()
OTHER_SECRET = "f" * 64
CONTRIBUTIONS = ("00112233445566778899aabbccddeeff", "ffeeddccbbaa99887766554433221100")


def with_proven_rolls(record, secret, rolls):
    """The record, played on by `rolls` under a new proof."""
    game = replay(record)
    first = len(record.dice) + 1 if record.entries else 1
    for number in range(len(record.dice) + 1, len(record.dice) + 1 + rolls):
        game.roll(proven_die(secret, CONTRIBUTIONS, number))
        if game.legal_moves:
            game.play(game.legal_moves[0])
    record = record_of(game)
    proof = Proof(hash_of(secret), first, len(record.dice) + 1 - first, CONTRIBUTIONS, secret)
    return replace(record, proofs=(*record.proofs, proof))


def proven_record():
    players = (Color.RED, Color.YELLOW)
    opening = roll_opening(players, lambda index: proven_die(SECRET, CONTRIBUTIONS, index + 1))
    return with_proven_rolls(Record(players, Rules(), opening), SECRET, 40)


def with_proof(record, **changes):
    return replace(record, proofs=(replace(record.proofs[0], **changes),))


def test_proven_dice_fall_evenly():
    faces = Counter(proven_die(SECRET, (), number) for number in range(1, 12_001))
    assert sum((faces[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5  # chi-squared, p = 0.001


def test_a_proof_survives_a_round_trip_and_verifies():
    record = record_of(Game.from_record(write_record(proven_record())))
    assert record == proven_record()
    assert verify_dice(record, [hash_of(SECRET)]).is_proven


@pytest.mark.parametrize(
    "changes",
    [
        {"secret": OTHER_SECRET},
        {"secret": OTHER_SECRET, "hash": hash_of(OTHER_SECRET)},
        {"contributions": CONTRIBUTIONS[:1]},
        {"contributions": CONTRIBUTIONS[::-1]},
        {"count": 999_999_999},
    ],
)
def test_an_altered_proof_is_a_mismatch(changes):
    assert verify_dice(with_proof(proven_record(), **changes)).mismatches


def test_an_altered_roll_is_a_mismatch_though_the_game_stays_legal():
    record = proven_record()
    entries = list(record.entries)
    index, lost = next((index, entry) for index, entry in enumerate(entries) if entry.move is None)
    entries[index] = lost._replace(die=lost.die % 5 + 1)
    altered = replace(record, entries=tuple(entries))
    assert replay(altered).position == replay(record).position
    assert f"roll {len(record.opening) + index + 1} is a" in verify_dice(altered).mismatches[0]


@pytest.mark.parametrize("changes", [{"secret": None}, {"count": 10}])
def test_a_withheld_or_short_proof_leaves_rolls_unproven(changes):
    verdict = verify_dice(with_proof(proven_record(), **changes))
    assert (verdict.is_proven, verdict.mismatches, len(verdict.remarks)) == (False, [], 1)


def test_a_continued_game_needs_each_of_its_hashes_noted():
    record = with_proven_rolls(proven_record(), OTHER_SECRET, 10)
    assert verify_dice(record, [hash_of(SECRET), hash_of(OTHER_SECRET)]).is_proven
    assert verify_dice(record, [hash_of(SECRET)]).proven == len(record.dice) - 10


def test_a_proof_that_no_player_added_to_is_labelled():
    die = proven_die(SECRET, (), 1)
    game = Game.from_position("red:0,0,0,0 yellow:0,0,0,0 turn:red")
    game.roll(die)
    verdict = verify_dice(replace(record_of(game), proofs=(Proof(hash_of(SECRET), 1, 1, (), SECRET),)))
    assert verdict.is_proven
    assert "no player contributed" in verdict.remarks[0]


def test_the_dice_are_those_of_the_documented_test_vector():
    assert hash_of(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    dice = [proven_die(SECRET, CONTRIBUTIONS, number) for number in (*range(1, 13), 17)]
    assert dice == [5, 4, 6, 4, 4, 3, 1, 1, 2, 1, 5, 2, 3]
