"""Tables run with no server, database or clock. A token's hash is just its holder's name."""

import copy
import random

from ludo.tables import commands, lobby
from ludo.tables.apply import steps_from
from ludo.tables.decide import decide
from ludo.tables.refusals import RefusalError
from ludo.tables.series import issue_link, request_rematch, steps_across
from ludo.tables.table import Keys
from ludo.tables.waiting import Context, Policy, Presence, Shown

POLICY = Policy(("easy", "medium"), most_events=50_000, away_seconds=60, stalled_seconds=180)


class Parlour:
    """Does for its tables what a server would, in memory. Games are named by their ids."""

    def __init__(self, seed=0, policy=POLICY):
        self.seed, self.policy = seed, policy
        self.now = 1.0
        self.tables = {}
        self.logs = {}  # a deleted game's stays, so that its id is not used again
        self.connected = frozenset()  # (game, token)
        self.presences = {}

    def copy(self):
        twin = copy.copy(self)
        twin.tables, twin.logs, twin.presences = dict(self.tables), dict(self.logs), dict(self.presences)
        return twin

    def context(self, game=None):
        return Context(self.now, self.policy, self.presences.get(game, Presence(self.now)))

    def create(self, by, seats, **options):
        game, keys = self._id_and_keys()
        self._store(lobby.create(game, keys, lobby.NewGame(by, seats, **options), self.context()))
        return game

    def submit(self, game, command):
        table = self.tables[game]
        events = decide(table, command, self.context(game))
        if isinstance(command, commands.MakeLink | commands.ClaimLink):
            self._store(steps_across(self._series(game, earlier_too=True), table, events))
        else:
            self._store(steps_from(table, events))
        return self.tables[game]

    def issue_link(self, game, token, color, *, shuts_out):
        """As `ludo games link` does."""
        events = issue_link(self.tables[game], token, color, self.now, shuts_out=shuts_out)
        self._store(steps_across(self._series(game, earlier_too=True), self.tables[game], events))

    def rematch(self, game, by):
        series, (new_id, keys) = self._series(game, earlier_too=False), self._id_and_keys()
        steps = request_rematch(series, by, new_id, keys, self.context(game))
        self._store(steps)
        return new_id if steps else series[-1].id

    def delete(self, game):
        del self.tables[game]

    def act(self, game, by=None):
        """Roll, or play the last legal move: as a token's holder, or with none as the acting bot."""
        table = self.tables[game]
        move = str(table.game.legal_moves[-1]) if table.game.legal_moves else None
        if by is None:
            return self.submit(game, commands.BotActs(table.seq, move))
        return self.submit(game, commands.Play(by, table.seq, move) if move else commands.Roll(by, table.seq))

    def arrive(self, game, *tokens):
        self.connected |= {(game, token) for token in tokens}
        self._recount(game)

    def leave(self, game, *tokens):
        self.connected -= {(game, token) for token in tokens}
        self._recount(game)

    def show(self, game, token):
        """A page says that it has caught up."""
        table = self.tables[game]
        self.presences[game] = self.presences[game].having_shown(
            table.colors_of(token), Shown(table.seq, self.now)
        )

    def refusal(self, game, command):
        """The reason for which a command is refused, or None if it is carried out."""
        try:
            self.submit(game, command)
        except RefusalError as refusal:
            return refusal.reason
        return None

    def _series(self, game, *, earlier_too):
        keys = self.tables[game].keys
        first = 0 if earlier_too else keys.generation
        tables = [
            t for t in self.tables.values() if t.keys.series == keys.series and t.keys.generation >= first
        ]
        return sorted(tables, key=lambda table: table.keys.generation)

    def _id_and_keys(self):
        game = f"game {len(self.logs)}"
        return game, Keys(
            random.Random(f"{self.seed} {game} {self.now}").randbytes(32).hex(), "00", series=game
        )

    def _recount(self, game):
        grants = [self.tables[game].grant_of(token) for each, token in self.connected if each == game]
        self.presences[game] = self.context(game).presence.recounted(grants, self.now)

    def _store(self, steps):
        for event, table in steps:
            self.tables[table.id] = table
            self.logs[table.id] = (*self.logs.get(table.id, ()), event)
            self._recount(table.id)
