"""Whatever players and hosts do, and in whatever order, the log tells the same story as the table."""

import json
import random
from contextlib import suppress

import pytest

import ludo
from ludo.core.records.reading import read_record
from ludo.core.records.record import write_record
from ludo.core.records.verification import verify_dice
from ludo.service.codec import event_of, to_json
from ludo.tables import commands, views
from ludo.tables.apply import Step, steps_from
from ludo.tables.decide import decide
from ludo.tables.events import Decision, TimedOut
from ludo.tables.views import event_view, past_event_views
from tests.tables.parlour import Parlour

RULES = ["quick,may_pass=true", "pawns=2,entry_tries=3,play_on=true", "teams,pawns=1,finish=ladder", "stars"]
TOKENS = ["host", "asha", "ravi"]


def some_command(table, chance):
    token, color = chance.choice(TOKENS), chance.choice(list(ludo.Color))
    contribution = f"{chance.getrandbits(128):032x}"
    moves = views.state(table)["legal_moves"]
    if table.acting_bot and chance.random() < 0.9:
        return commands.BotActs(table.seq, chance.choice(moves) if moves else None)
    weights = {
        commands.Roll(token, table.seq, chance.randint(1, 6) if table.own_dice else None): 20,
        commands.Play(token, table.seq, chance.choice([*moves, "pass"])): 20,
        commands.Undo(token, table.seq): 2,
        commands.Resign(token, table.seq, color): 0.5 * (table.entries > 20),
        commands.Redo(token, table.seq): 4,
        commands.Rename(token, color, chance.choice(["Asha", None])): 1,
        commands.Start(token, contribution): 2,
        commands.Join(chance.choice(TOKENS), contribution=contribution): 3,
        commands.Contribute(token, contribution): 1,
        commands.ChangeSeat(token, color, chance.choice(["bot", "human", "human", "open", "remove"])): 2,
        commands.ChangeSettings(token, turn_seconds=chance.randint(1, 9)): 1,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


def some_events(table, chance, context):
    """What a random request leads to. Most are refused, as they should be."""
    if table.awaits_human and chance.random() < 0.02:
        return Decision([TimedOut(at=context.now, color=table.game.turn)])
    with suppress(ludo.LudoError):
        return decide(table, some_command(table, chance), context)
    return Decision()


@pytest.mark.parametrize("seed", range(12))
def test_a_table_rebuilt_from_its_log_is_the_table_that_was_played_at(seed):
    parlour, chance, is_room = Parlour(seed), random.Random(seed), seed % 3 == 0
    seats = {"red": "human", "green": "open" if is_room else "human", "yellow": "bot:easy", "blue": "human"}
    game = parlour.create("host", seats, rules=RULES[seed % len(RULES)], own_dice=seed % 3 == 1, start=False)
    table, bodies, sent = parlour.tables[game], [to_json(*parlour.logs[game])], []
    for parlour.now in range(1500):
        context, first = parlour.context(game), table
        seen = views.summary(first, "host", context.access)
        if parlour.now < 1499:
            events, people = some_events(table, chance, context)
        else:
            events, people = decide(table, commands.End("host"), context)
        parlour.people[game] = people or context.access.people
        for event, after in steps_from(table, events):
            bodies.append(to_json(event))
            sent.append(event_view(table, Step(event, after), None))
            table = after
            is_revealed = table.keys.secret in json.dumps(sent[-1])
            assert is_revealed == (table.status == "over")
        assert views.summary(first, "host", context.access) == seen

    assert list(past_event_views(table, [event_of(body) for body in bodies], 1, None)) == sent
    assert len(views.view(table, None, context)["history"]) == len(table.game.history) > 20
    record = write_record(table.record())
    assert ludo.Game.from_record(record).position == table.game.position
    assert read_record(record).undos == [json.loads(body)["type"] for body in bodies].count("undo")
    verdict, own = verify_dice(read_record(record)), sum(map(len, read_record(record).own_rolls))
    assert (verdict.mismatches, verdict.proven + own, own > 0) == ([], verdict.rolls, table.own_dice)
