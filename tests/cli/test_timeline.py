"""Undo in the terminal, and the file that keeps it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from ludo import Game, bots
from ludo.cli.terminal.saves import SaveFile, undone_rolls_in
from ludo.cli.terminal.timeline import Timeline
from ludo.core.game import record_of
from ludo.core.records.reading import read_record
from ludo.core.records.verification import verify_dice
from tests.cases import FIXTURES
from tests.core.playing import play
from tests.strategies import seeds, tables


def timeline_of(*lines, rules="classic", **header):
    game = play(Game.from_position("red:0,0,0,9 yellow:0,0,5,7 turn:red", rules), *lines)
    return Timeline(replace(record_of(game), **header))


def play_on(timeline, rolls, seed):
    bot = bots.get("random", seed)
    while not timeline.game.is_over and len(timeline.game.history) < rolls:
        if not timeline.game.legal_moves:
            timeline.roll()
        if timeline.game.legal_moves:
            timeline.game.play(bot.choose(timeline.game))
    return record_of(timeline.game).dice


def test_undo_passes_over_forced_moves_and_the_choices_of_bots():
    timeline = timeline_of("6 9-15", "2 15-17", "3 5-8", "1 17-18", bots={"yellow": "easy"})
    color, move, rolls = timeline.undo()
    assert (color, str(move), rolls) == ("red", "9-15", 3)
    assert (timeline.game.die, timeline.undone_rolls) == (6, [2, 3, 1])
    assert timeline.undo() is None
    assert record_of(timeline.game).undos == 1


def test_a_declined_extra_roll_is_a_choice():
    timeline = timeline_of("6 9-15", "pass", "3", rules="may_pass=true")
    assert timeline.undo().move.is_pass
    assert (timeline.game.may_decline, timeline.roll()) == (True, 3)


@settings(max_examples=25)
@given(table=tables(), seed=seeds)
def test_other_choices_after_undos_meet_the_same_dice(table, seed):
    timeline = Timeline(record_of(Game(*table, seed)))
    before = play_on(timeline, 60, seed)
    for _ in range(3):
        timeline.undo()
    after = play_on(timeline, 60, seed + 1)
    shared = min(len(before), len(after))
    assert after[:shared] == before[:shared]


def test_undoing_into_proven_rolls_leaves_a_proof_that_holds():
    record = read_record((FIXTURES / "room-1.0.ludo").read_bytes())
    timeline = Timeline(record)
    timeline.undo()
    verdict = verify_dice(read_record(timeline.game.record()))
    assert verdict.is_proven
    assert verdict.rolls < len(record.dice)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    return SaveFile().write(timeline_of("6"))


def test_the_undone_rolls_are_saved_beside_a_plain_record(saved):
    timeline = timeline_of("6 9-15", "2 15-17", "3")
    timeline.undo()
    content = SaveFile(saved, saved.read_bytes()).write(timeline).read_bytes()
    assert undone_rolls_in(content) == undone_rolls_in(content.replace(b"\n", b"\r\n")) == [2, 3]
    assert Game.from_record(content).record() == timeline.game.record()


def test_two_terminals_on_one_game_lose_neither_line_of_play(saved):
    first, second, idle = (SaveFile(saved, saved.read_bytes()) for _ in range(3))
    assert first.write(timeline_of("6 0-1")) == saved
    assert idle.write(timeline_of("6")) == saved
    copy = second.write(timeline_of("6 9-15"))
    assert second.write(timeline_of("6 9-15", "2")) == copy != saved
    assert (first.forks, idle.forks, second.forks) == (0, 0, 1)
    assert saved.read_text(encoding="utf-8").endswith("red 6 0-1\n")
    assert set(saved.parent.iterdir()) == {saved, copy}
