"""Undo and redo, held against a plain list of the records that the game has been through."""

import random
from dataclasses import replace

import pytest

from ludo.core.records.verification import verify_dice
from ludo.tables import commands, views
from ludo.tables.apply import table_of
from ludo.tables.views import past_event_views
from tests.support.client import record_from
from tests.tables.parlour import Parlour

PEOPLE = {"red": "human", "yellow": "human"}
CHOICE = "red:0,0,5,20 yellow:0,0,5,20 turn:red die:3"


def line_of(table):
    return replace(table.record(), undos=0)


def play(parlour, game, chance):
    table = parlour.tables[game]
    moves = [str(move) for move in table.game.legal_moves]
    if table.acting_bot:
        return parlour.submit(game, commands.BotActs(table.seq, chance.choice(moves) if moves else None))
    if moves or (table.game.may_decline and chance.random() < 0.3):
        return parlour.submit(game, commands.Play("host", table.seq, chance.choice(moves or ["pass"])))
    die = chance.choice([1, 6]) if table.own_dice else None
    return parlour.submit(game, commands.Roll("host", table.seq, die))


@pytest.mark.parametrize("rules", ["may_pass=true", "dice=2", "third_six=forfeit,bank_sixes=true"])
@pytest.mark.parametrize("seed", range(6))
def test_redo_brings_back_the_very_record_that_undo_left_until_play_departs_from_it(seed, rules):
    parlour, chance = Parlour(seed), random.Random(seed)
    seats = {"red": "human", "green": "bot:easy", "yellow": "human"}
    game = parlour.create("host", seats, rules=f"start_out=2,{rules}", own_dice=seed % 2 == 1)
    table = parlour.tables[game]
    past, ahead, stops, redos = [line_of(table)], [], [], 0
    for _ in range(400):
        luck = chance.random()
        if luck < 0.25 and table.can_undo:
            stops.append(past[-1])
            table = parlour.submit(game, commands.Undo("host", table.seq))
            while past[-1] != line_of(table):
                ahead.append(past.pop())
        elif luck < 0.4 and table.can_redo:
            table, redos = parlour.submit(game, commands.Redo("host", table.seq)), redos + 1
            assert line_of(table) == stops.pop()
            while past[-1] != line_of(table):
                past.append(ahead.pop())
        else:
            table = play(parlour, game, chance)
            past.append(line_of(table))
            if ahead and ahead.pop() == past[-1]:
                stops = [stop for stop in stops if stop != past[-1]]
            else:
                ahead, stops = [], []
        assert table.can_redo == bool(stops)

    assert redos > 5
    assert table_of(game, table.keys, parlour.logs[game]).record() == table.record()
    assert table.own_dice or verify_dice(parlour.submit(game, commands.End("host")).record()).is_proven


def test_a_jump_says_how_far_it_went_and_tells_followers_to_fetch_the_state():
    parlour = Parlour()
    game = parlour.create("host", PEOPLE, record=record_from(CHOICE))
    parlour.act(game, "host")
    table = parlour.act(game, "host")
    assert parlour.refusal(game, commands.Redo("host", table.seq)) == "nothing_to_redo"

    for is_redo, command in enumerate([commands.Undo, commands.Redo]):
        table = parlour.submit(game, command("host", table.seq))
        jump = views.view(table, "host", parlour.context())["last_jump"]
        assert jump == {"seq": table.seq, "is_redo": is_redo, "moves": 1, "rolls": 1}
    sent = past_event_views(table, parlour.logs[game], table.seq - 2, None)
    assert [event["type"] for event in sent] == ["undo", "undo"]
    assert table.record().undos == 1
