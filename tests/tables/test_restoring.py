"""A table that a restore has given a new secret."""

import json
from dataclasses import replace

import pytest

from ludo.core.records.proof import hash_of, proven_die
from ludo.core.records.reading import read_record
from ludo.core.records.record import write_record
from ludo.core.records.verification import verify_dice
from ludo.tables import commands, views
from tests.tables.parlour import Parlour

SECOND, THIRD = "2b" * 32, "3c" * 32
EARLY, LATE = "aa" * 16, "bb" * 16
PEOPLE = {"red": "human", "yellow": "human"}
# Most rolls have a choice of moves, so there is always something to undo.
RULES = "start_out=2"


@pytest.fixture
def parlour():
    return Parlour()


def started(parlour, seats=PEOPLE, **options):
    game = parlour.create("host", seats, start=False, rules=RULES, **options)
    parlour.submit(game, commands.Start("host", contribution=EARLY))
    return game


def play_to(parlour, game, roll):
    while (table := parlour.tables[game]).rolls < roll or table.game.legal_moves:
        if table.own_dice and not table.acting_bot and not table.game.legal_moves:
            parlour.submit(game, commands.Roll("host", table.seq, 2))
        else:
            parlour.act(game, None if table.acting_bot else "host")
    return table


def undo_to(parlour, game, roll):
    while (table := parlour.tables[game]).rolls > roll:
        parlour.submit(game, commands.Undo("host", table.seq))
    return table


def final_record(parlour, game):
    """As read back from its text."""
    return read_record(write_record(parlour.submit(game, commands.End("host")).record()))


def spans(record):
    return [(proof.first, proof.count, bool(proof.restored)) for proof in record.proofs]


def test_the_rolls_to_come_follow_from_the_new_secret_and_from_new_contributions_alone(parlour):
    game = started(parlour)
    before = play_to(parlour, game, 20)
    assert parlour.restore(game, SECOND).dice_hash == hash_of(SECOND)
    parlour.submit(game, commands.Contribute("host", LATE))
    play_to(parlour, game, 40)
    assert parlour.refusal(game, commands.Contribute("host", "cc" * 16)) == "already_started"
    record = final_record(parlour, game)
    assert record.dice[:20] == before.record().dice
    assert record.dice[20:] == [proven_die(SECOND, [LATE], number) for number in range(21, 41)]
    assert spans(record) == [(1, 20, False), (21, 20, True)]
    assert verify_dice(record, [before.dice_hash, hash_of(SECOND)]).is_proven
    assert verify_dice(record, [before.dice_hash]).proven == 20
    assert write_record(record).startswith("ludo: 6\n")


def test_a_hand_of_two_dice_is_kept_and_the_next_is_from_the_new_secret(parlour):
    game = parlour.create("host", PEOPLE, rules=f"dice=2,{RULES}")
    before = parlour.act(game, "host")
    assert parlour.restore(game, SECOND).game.legal_moves == before.game.legal_moves != []
    rolls = play_to(parlour, game, 20).rolls
    record = final_record(parlour, game)
    assert spans(record) == [(1, before.rolls, False), (before.rolls + 1, rolls - before.rolls, True)]
    assert verify_dice(record).is_proven


def test_neither_secret_shows_before_the_end(parlour):
    game = started(parlour)
    first = play_to(parlour, game, 10).keys.secret
    parlour.restore(game, SECOND)
    table, log, context = play_to(parlour, game, 20), parlour.logs[game], parlour.context(game)
    sent = [views.view(table, "host", context), *views.past_event_views(table, log, 0, context)]
    shown = json.dumps(sent) + write_record(table.record()) + repr(table) + repr(log)
    assert first not in shown
    assert SECOND not in shown
    assert [proof.secret for proof in final_record(parlour, game).proofs] == [first, SECOND]


def test_a_game_that_was_waiting_takes_all_its_dice_from_the_new_secret(parlour):
    game = parlour.create("host", PEOPLE, start=False, rules=RULES)
    old_hash = parlour.submit(game, commands.Contribute("host", EARLY)).dice_hash
    parlour.restore(game, SECOND)
    parlour.submit(game, commands.Start("host", contribution=LATE))
    play_to(parlour, game, 20)
    record = final_record(parlour, game)
    assert record.dice == [proven_die(SECOND, [LATE], number) for number in range(1, 21)]
    assert spans(record) == [(1, 0, False), (1, 20, True)]
    assert verify_dice(record, [hash_of(SECOND)]).is_proven
    verdict = verify_dice(record, [old_hash])
    assert (verdict.proven, verdict.mismatches) == (0, [])


def test_an_undo_past_the_restore_changes_no_die(parlour):
    game = started(parlour)
    play_to(parlour, game, 20)
    parlour.restore(game, SECOND)
    dice = play_to(parlour, game, 30).record().dice
    rolls = undo_to(parlour, game, 12).rolls
    stopped = final_record(parlour.copy(), game)
    assert spans(stopped) == [(1, rolls, False), (rolls + 1, 0, True)]
    assert verify_dice(stopped).is_proven
    assert play_to(parlour, game, 30).record().dice == dice
    assert verify_dice(final_record(parlour, game)).is_proven


def test_what_was_undone_before_the_backup_cannot_be_redone(parlour):
    game = started(parlour)
    play_to(parlour, game, 20)
    assert undo_to(parlour, game, 12).can_redo
    table = parlour.restore(game, SECOND)
    assert parlour.refusal(game, commands.Redo("host", table.seq)) == "nothing_to_redo"


@pytest.mark.parametrize("second_at", [30, 20, 12])
def test_a_game_that_is_restored_twice_has_three_proofs(parlour, second_at):
    game = started(parlour)
    play_to(parlour, game, 20)
    parlour.restore(game, SECOND)
    play_to(parlour, game, second_at)
    rolls = undo_to(parlour, game, second_at).rolls
    parlour.restore(game, THIRD)
    play_to(parlour, game, 40)
    record = final_record(parlour, game)
    assert [proof.count for proof in record.proofs] == [min(rolls, 20), max(rolls - 20, 0), 40 - rolls]
    assert record.dice[rolls:] == [proven_die(THIRD, [], number) for number in range(rolls + 1, 41)]
    assert verify_dice(record).is_proven


def test_own_dice_with_no_proof_keep_their_format_until_the_server_has_to_roll(parlour):
    game = started(parlour, own_dice=True)
    play_to(parlour, game, 10)
    assert write_record(parlour.restore(game, SECOND).record()).startswith("ludo: 1\n")
    parlour.submit(game, commands.ChangeSettings("host", turn_seconds=30, coach=True))
    record = final_record(parlour, game)
    verdict = verify_dice(record)
    assert spans(record) == [(1, 10, False), (11, 0, True)]
    assert (verdict.proven, verdict.mismatches) == (len(record.opening), [])


def test_with_own_dice_a_bots_rolls_are_proven_on_both_sides(parlour):
    game = started(parlour, {"red": "human", "yellow": "bot:easy"}, own_dice=True)
    play_to(parlour, game, 16)
    assert parlour.restore(game, SECOND).dice_hash is None
    play_to(parlour, game, 32)
    record = final_record(parlour, game)
    verdict = verify_dice(record)
    assert (verdict.proven, verdict.mismatches) == (32 - sum(map(len, record.own_rolls)), [])


def test_a_rematch_and_a_continued_game_each_have_a_secret_of_their_own(parlour):
    game = started(parlour)
    play_to(parlour, game, 10)
    parlour.restore(game, SECOND)
    play_to(parlour, game, 20)
    record = final_record(parlour, game)
    rematch = parlour.tables[parlour.rematch(game, "host")]
    assert rematch.dice_hash not in [proof.hash for proof in record.proofs]
    assert views.room(rematch)["dice"]["restored_at"] is None
    continued = started(parlour, record=write_record(record))
    play_to(parlour, continued, 30)
    whole = final_record(parlour, continued)
    assert spans(whole) == [(1, 10, False), (11, 10, True), (21, 10, False)]
    assert verify_dice(whole).is_proven


def test_a_missing_hash_is_excused_only_by_a_restore_that_follows_a_noted_one(parlour):
    game = started(parlour)
    first = play_to(parlour, game, 10).dice_hash
    parlour.restore(game, THIRD)
    play_to(parlour, game, 20)
    record = final_record(parlour, game)
    noted = [first, hash_of(SECOND), hash_of(THIRD)]
    verdict = verify_dice(record, noted)
    assert verdict.is_proven
    assert "only if a later restore took its rolls back" in verdict.remarks[0]
    assert verify_dice(record, noted[1:]).mismatches
    unmarked = replace(record, proofs=tuple(replace(proof, restored=None) for proof in record.proofs))
    assert verify_dice(unmarked, noted).mismatches
