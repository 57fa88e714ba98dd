"""Tables run with no server, database or clock. A token's hash is just its holder's name."""

import random

from ludo.tables import commands, creating, rematch
from ludo.tables.apply import steps_from
from ludo.tables.context import Context, Policy
from ludo.tables.decide import decide
from ludo.tables.table import Keys

POLICY = Policy(("easy", "medium"), most_events=50_000)


class Parlour:
    def __init__(self, seed=0):
        self.chance = random.Random(seed)
        self.now = 0.0
        self.tables = {}
        self.logs = {}

    def context(self):
        return Context(self.now, POLICY)

    def create(self, by, seats, **options):
        wish = creating.NewGame(by, seats, **options)
        return self._store(creating.create(*self._id_and_keys(), wish, self.context()))

    def submit(self, game, command):
        table = self.tables[game]
        self._store(steps_from(table, decide(table, command, self.context())))
        return self.tables[game]

    def rematch(self, game, by):
        self._store(rematch.rematch(self.tables[game], by, *self._id_and_keys(), self.context()))
        return self.tables[game].rematch

    def act(self, game, by=None):
        """Roll, or play the last legal move: as a token's holder, or with none as the acting bot."""
        table = self.tables[game]
        move = str(table.game.legal_moves[-1]) if table.game.legal_moves else None
        if by is None:
            return self.submit(game, commands.BotActs(table.seq, move))
        return self.submit(game, commands.Play(by, table.seq, move) if move else commands.Roll(by, table.seq))

    def _id_and_keys(self):
        return f"game {len(self.logs)}", Keys(self.chance.randbytes(32).hex(), "00")

    def _store(self, steps):
        for event, table in steps:
            self.tables[table.id] = table
            self.logs.setdefault(table.id, []).append(event)
        return steps and steps[0].table.id
