"""Tables run with no server, database or clock. A token's hash is just its holder's name."""

import copy
import random

from ludo.tables import commands, lobby
from ludo.tables.apply import steps_from
from ludo.tables.decide import decide
from ludo.tables.events import Restored
from ludo.tables.links import issue_key
from ludo.tables.people import Access
from ludo.tables.refusals import RefusalError
from ludo.tables.series import request_rematch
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
        self.people = {}  # by series

    def copy(self):
        twin = copy.copy(self)
        twin.tables, twin.logs, twin.presences = dict(self.tables), dict(self.logs), dict(self.presences)
        twin.people = dict(self.people)
        return twin

    def context(self, game=None):
        access = Access(self.people[self.tables[game].keys.series]) if game else Access()
        return Context(self.now, self.policy, self.presences.get(game, Presence(self.now)), access)

    def rights(self, game, token):
        return self.context(game).rights(self.tables[game], token)

    def holders(self, game, color):
        return {
            each
            for each in self.context(game).access.people.devices
            if color in self.rights(game, each).colors
        }

    def loss(self, game, token):
        return self.context(game).access.loss_of(self.tables[game], token)

    def latest(self, game):
        series = [each for each in self.tables.values() if each.keys.series == self.tables[game].keys.series]
        return max(series, key=lambda table: table.keys.generation).id

    def create(self, by, seats, **options):
        game, keys = self._id_and_keys()
        steps, self.people[game] = lobby.create(
            game, keys, lobby.NewGame(by, seats, **options), self.context()
        )
        self._store(steps)
        return game

    def submit(self, game, command):
        self._carry_out(game, decide(self.tables[game], command, self.context(game)))
        return self.tables[game]

    def issue_link(self, game, token, color, *, shuts_out):
        """As `ludo games link` does."""
        self._carry_out(
            game,
            issue_key(self.tables[game], token, color, self.context(game), shuts_out=shuts_out, via=None),
        )

    def rematch(self, game, by):
        latest, (new_id, keys) = self.tables[self.latest(game)], self._id_and_keys()
        steps = request_rematch(self.tables[game], latest, by, new_id, keys.secret, self.context(game))
        self._store(steps)
        return new_id if steps else latest.id

    def restore(self, game, secret):
        """As `ludo restore` does."""
        self._store(steps_from(self.tables[game], [Restored(at=self.now, secret=secret)]))
        return self.tables[game]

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
            self.rights(game, token).colors, Shown(table.seq, self.now)
        )

    def refusal(self, game, command):
        """The reason for which a command is refused, or None if it is carried out."""
        try:
            self.submit(game, command)
        except RefusalError as refusal:
            return refusal.reason
        return None

    def _carry_out(self, game, decision):
        if decision.people:
            self.people[self.tables[game].keys.series] = decision.people
        self._store(steps_from(self.tables[game], decision.events))
        for each in self.tables:
            self._recount(each)

    def _id_and_keys(self):
        game = f"game {len(self.logs)}"
        return game, Keys(
            random.Random(f"{self.seed} {game} {self.now}").randbytes(32).hex(), "00", series=game
        )

    def _recount(self, game):
        rights = [self.rights(game, token) for each, token in self.connected if each == game]
        self.presences[game] = self.context(game).presence.recounted(rights, self.now)

    def _store(self, steps):
        for event, table in steps:
            self.tables[table.id] = table
            self.logs[table.id] = (*self.logs.get(table.id, ()), event)
            self._recount(table.id)
