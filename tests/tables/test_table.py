"""Whatever players and hosts do, and in whatever order, the log tells the same story as the table."""

import json
import random
from contextlib import suppress

import pytest

import ludo
from ludo.core.records.reading import read_record
from ludo.core.records.record import write_record
from ludo.core.records.verification import verify_dice
from ludo.server.http.bodies import JoinBody, NewGameBody, SeatBody, SettingsBody
from ludo.server.storage.log import Keys
from ludo.server.storage.serializing import to_append
from ludo.tables import creating, ids, play, seating, views
from ludo.tables.seats import Grant
from ludo.tables.table import Table

RULES = ["quick,may_pass=true", "pawns=2,entry_tries=3,play_on=true", "teams,pawns=1,finish=ladder", "stars"]
TOKENS = [ids.digest(name) for name in ("host", "asha", "ravi")]


def some_event(table, chance):
    """What a random request leads to. Most are refused, as they should be."""
    token, color = chance.choice(list(table.grants)), chance.choice(list(ludo.Color))
    contribution = f"{chance.getrandbits(128):032x}"
    if table.acting_bot and chance.random() < 0.9:
        moves = table.game.legal_moves
        return play.legal_move(table, str(chance.choice(moves))) if moves else play.fair_roll(table)
    moves = [*views.state(table)["legal_moves"], "pass"]
    action = chance.choice(["bot", "human", "human", "open", "remove"])
    requests = {
        lambda: play.roll(table, token, table.seq, chance.randint(1, 6) if table.own_dice else None): 20,
        lambda: play.move(table, token, table.seq, chance.choice(moves)): 20,
        lambda: play.undo(table, token, table.seq): 2,
        lambda: play.start(table, token, contribution): 2,
        lambda: play.time_out(table) if table.awaits_human else None: 1,
        lambda: seating.join(table, chance.choice(TOKENS), JoinBody(contribution=contribution), None): 3,
        lambda: seating.contribute(table, token, contribution): 1,
        lambda: seating.change_seat(table, token, SeatBody(color=color, action=action)): 2,
        lambda: seating.change_settings(table, token, SettingsBody(turn_seconds=chance.randint(1, 9))): 1,
    }
    (request,) = chance.choices(list(requests), list(requests.values()))
    with suppress(ludo.LudoError):
        return request()
    return None


@pytest.mark.parametrize("seed", range(12))
def test_a_table_rebuilt_from_its_log_is_the_table_that_was_played_at(seed):
    chance, is_room = random.Random(seed), seed % 3 == 0
    seats = {"red": "human", "green": "open" if is_room else "human", "yellow": "bot:easy", "blue": "human"}
    body = NewGameBody(seats=seats, rules=RULES[seed % len(RULES)], own_dice=seed % 3 == 1)
    event = creating.new_game(body, TOKENS[0], most_events=1000) | {"at": 0}
    table = Table("game", Keys(chance.randbytes(32).hex(), "00"), event)
    bodies, frames = [to_append(table, event).body], []
    for moment in range(1500):
        before = table
        seen = views.summary(before)
        event = some_event(table, chance) if moment < 1499 else play.end(table, TOKENS[0])
        if event:
            event["at"] = moment
            table = before.after(event)
            bodies.append(to_append(table, event).body)
            frames.append(views.frame(before, event, table, None))
            assert (table.keys.secret in frames[-1]) == (table.status == "over" and not table.own_dice)
        assert views.summary(before) == seen

    assert views.past_frames(table, bodies, 1, None) == frames
    assert len(views.view(table, Grant(), None)["history"]) == len(table.game.history) > 20
    record = write_record(table.record())
    assert ludo.Game.from_record(record).position == table.game.position
    assert read_record(record).undos == [json.loads(body)["type"] for body in bodies].count("undo")
    assert verify_dice(read_record(record)).is_proven != table.own_dice
