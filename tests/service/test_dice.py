"""The hash comes first, every roll follows from it, and the secret comes last."""

import hashlib

from ludo.core.records.reading import read_record
from ludo.core.records.verification import verify_dice
from tests.support.client import (
    HOST_AND_GUEST,
    HUMAN_AND_BOT,
    SHORT_RULES,
    RemoteGame,
    ok,
    record_from,
    refusal,
)

GUESTS, HOSTS = "1" * 32, "2" * 32


def verdict(game, *hashes):
    return verify_dice(read_record(game.record()), hashes or [game.dice_hash])


def contributed_room(client):
    game = RemoteGame.create(client, HOST_AND_GUEST, rules=SHORT_RULES)
    game.join("Asha", contribution=GUESTS)
    ok(game.post("start", contribution=HOSTS))
    return game


def test_every_roll_is_proven_by_the_first_hash_and_all_the_contributions(client):
    game = contributed_room(client)
    game.play(3)
    assert not verdict(game).is_proven
    game.play_out()
    (proof,) = read_record(game.record()).proofs
    assert proof.contributions == (GUESTS, HOSTS)
    assert hashlib.sha256(bytes.fromhex(proof.secret)).hexdigest() == game.dice_hash
    assert verdict(game).is_proven


def test_the_secret_stays_hidden_while_others_play_on_for_places(client):
    record = record_from("red:56 green:3 yellow:3 turn:red die:1", "pawns=1,play_on=true")
    game = RemoteGame.create(client, dict.fromkeys(["red", "green", "yellow"], "human"), record=record)
    assert game.play()["winner"] == "red"
    assert game.view()["room"]["dice"]["secret"] is None


def test_a_contribution_is_not_taken_before_the_hash_or_after_the_start(client):
    game = RemoteGame.create(client, contribution=HOSTS)
    assert refusal(game.internal("contribute", contribution=GUESTS)) == (409, "conflict")
    ok(game.internal("end"))
    assert any("no player contributed" in remark for remark in verdict(game).remarks)


def test_a_malformed_contribution_is_refused(client):
    game = RemoteGame.create(client, start=False)
    for contribution in ("", "A" * 32, HOSTS + "\n", "1,2"):
        assert refusal(game.post("start", contribution=contribution)) == (422, "bad_request")


def test_one_player_cannot_crowd_out_the_others_contributions(client):
    game = RemoteGame.create(client, HOST_AND_GUEST)
    guest = game.join()
    statuses = [game.internal("contribute", guest, contribution=f"{n:032}").status_code for n in range(10)]
    assert statuses == [200] * 8 + [409] * 2
    ok(game.post("start", contribution=HOSTS))
    assert game.view()["room"]["dice"]["contributions"][-1] == HOSTS


def test_a_game_with_undos_is_still_proven(client):
    game = RemoteGame.create(client, rules="quick")
    for _ in range(3):
        state = ok(game.act(game.play_until(lambda state: len(state["legal_moves"]) > 1)))
        ok(game.internal("undo", seq=ok(game.act(state))["seq"]))
        game.play()
    ok(game.internal("end"))
    assert verdict(game).is_proven


def test_a_continued_record_gets_a_new_proof_for_the_rolls_that_follow(client):
    first = RemoteGame.create(client, rules=SHORT_RULES)
    first.play(5)
    ok(first.internal("end"))
    second = RemoteGame.create(client, record=first.record())
    second.play_out()
    earlier, later = read_record(second.record()).proofs
    assert later.first == earlier.count + 1
    assert verdict(second, first.dice_hash, second.dice_hash).is_proven
    assert not verdict(second).is_proven


def test_with_own_dice_the_servers_rolls_are_proven_and_the_rest_are_listed(client):
    game = RemoteGame.create(client, HUMAN_AND_BOT, rules=SHORT_RULES, own_dice=True, start=False)
    shown = game.view()["room"]["dice"]["hash"]
    ok(game.post("start", contribution=HOSTS))
    assert game.play_out()["dice_hash"] is game.dice_hash is None
    record = read_record(game.record())
    numbered = enumerate(record.entries, len(record.opening) + 1)
    reds = [number for number, entry in numbered if entry.color == "red"]
    assert [number for span in record.own_rolls for number in span] == reds
    found = verdict(game, shown)
    assert (found.mismatches, found.proven) == ([], found.rolls - len(reds))
