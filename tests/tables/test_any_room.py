"""Whatever a group does to a room, in whatever order, nobody is stuck and nobody has another's seat."""

from contextlib import suppress

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ludo import Color, LudoError
from ludo.tables import commands, waiting
from tests.tables.parlour import POLICY, Parlour

# Over in a dozen turns or so, since every state is played to its end.
RULES = "pawns=1,start_out=1,finish=bounce,safe_squares=stars,entry_rolls=1+2+3+4+5+6"
NEAR_THE_END = "ludo: 1\nplayers: {}\nrules: " + RULES + "\nposition: {} turn:red\n"
# Shrinking a failure would outlast the time allowed for a test.
SETTINGS = settings(
    max_examples=200, stateful_step_count=40, phases=[Phase.generate], report_multiple_bugs=False
)

picks = st.integers(0, 11)
colors = st.sampled_from(list(Color))


def start_alone(parlour, game, token):
    """As a player who has waited long enough, while the others do nothing."""
    parlour.now += POLICY.stalled_seconds
    table = parlour.tables[game]
    for color in {*table.open_seats, *table.unready} - {*parlour.rights(game, token).colors}:
        if parlour.tables[game].status == "waiting":
            parlour.submit(game, commands.ChangeSeat(token, color, "bot"))
    if parlour.tables[game].status == "waiting":
        gets_ready = table.awaits_readiness and parlour.rights(game, token).colors
        parlour.submit(game, (commands.GetReady if gets_ready else commands.Start)(token))
    assert parlour.tables[game].status != "waiting"


def finish_alone(parlour, game, token):
    while (table := parlour.tables[game]).status == "playing":
        if table.acting_bot:
            parlour.act(game)
        elif table.is_paused:
            own = parlour.rights(game, token).colors
            if {*own} <= {*table.resigned}:  # so the game is no longer theirs to finish
                parlour.leave(game, *(each for _, each in parlour.connected))
                parlour.now += POLICY.stalled_seconds
                parlour.submit(game, commands.End(token))
            for color in own if parlour.tables[game].status == "playing" else ():
                parlour.submit(game, commands.ChangeSeat(token, color, "human"))
        elif table.game.turn in parlour.rights(game, token).colors:
            parlour.act(game, token)
        else:
            parlour.now = max(parlour.now, table.shown_at) + POLICY.stalled_seconds
            parlour.submit(game, commands.StandIn(token, table.game.turn))


def attempts(table, token):
    """Every command, as well aimed as can be."""
    moves = table.game.legal_moves if table.game else []
    yield from (commands.Start(token), commands.End(token), commands.Contribute(token, "f" * 32))
    yield from (commands.GetReady(token), commands.Roll(token, table.seq), commands.Undo(token, table.seq))
    yield from (commands.Play(token, table.seq, str(move)) for move in moves)
    yield from (
        commands.ChangeSettings(token, 7),
        commands.MakeLink(token, "x"),
        commands.ClaimLink("y", token),
        commands.Resign(token, table.seq),
    )
    for color in table.seats:
        yield from (
            commands.StandIn(token, color),
            commands.MakeLink(token, "x", color),
            commands.Rename(token, color, "X"),
        )
        yield from (commands.ChangeSeat(token, color, each) for each in ("bot", "human", "open", "remove"))


class Group(RuleBasedStateMachine):
    """It keeps its own account of who should hold what, by person and not by the tables' logic.

    A *place* is one person's claim to a colour. It begins with a join, and follows them into rematches.
    """

    def __init__(self):
        super().__init__()
        self.parlour = Parlour()
        self.tokens = ["host"]
        self.places = {}  # (game, colour): the place that holds it
        self.given = {}  # place: the tokens that were given it, and have not had it taken away
        self.links = {}  # token: the places that it is for, until it is opened
        self.people = {}  # the place behind each of the tables' ids
        self.hashes = {}

    @initialize(
        others=st.lists(st.sampled_from(["open", "bot:easy", "human"]), max_size=2), stage=st.integers(0, 4)
    )
    def open_a_room(self, others, stage):
        seats = dict(zip(Color, ["human", "open", *others], strict=False))
        record = NEAR_THE_END.format(" ".join(seats), " ".join(f"{color}:50" for color in seats))
        game = self.parlour.create("host", seats, record=record)
        for color in (color for color in seats if seats[color] == "human"):
            self.new_place(game, color, {"host"})
        self.parlour.arrive(game, "host")
        # Chance alone would seldom get as far as a rematch.
        for _ in range(len(self.table(0).open_seats) if stage else 1):
            self.join(0, None)
        if stage > 1:
            self.start_or_end(0, 0, commands.Start)
        if stage > 2:
            self.play(0, 100)
        if stage > 3:
            self.ask_for_a_rematch(0, 1)

    def table(self, pick):
        """Most picks are of the newest game, as most visits are."""
        tables = list(self.parlour.tables.values())
        return tables[pick % len(tables)] if pick > 7 else tables[-1]

    def token(self, pick):
        return self.tokens[pick % len(self.tokens)]

    def new_token(self):
        self.tokens.append(f"token {len(self.tokens)}")
        return self.tokens[-1]

    def new_place(self, game, color, tokens):
        place = self.places[game, color] = len(self.given)
        self.given[place] = tokens
        self.people[self.parlour.tables[game].seats[color].person] = place

    def colors_of(self, table, token):
        return self.parlour.rights(table.id, token).colors

    def latest(self, pick):
        return self.parlour.tables[self.parlour.latest(self.table(pick).id)]

    def places_held(self, token):
        return {place for place, tokens in self.given.items() if token in tokens}

    def leave_to(self, places, tokens):
        for place in places:
            self.given[place] = set(tokens)
        for offered in self.links.values():
            offered -= places

    def tries(self, table, command):
        with suppress(LudoError):
            return self.parlour.submit(table.id, command).seq > table.seq
        return False

    @rule(game=picks, by=st.none() | picks)
    def join(self, game, by):
        table, token = self.table(game), self.new_token() if by is None else self.token(by)
        seated = {place for (each, _), place in self.places.items() if each == table.id}
        if self.tries(table, commands.Join(token)):
            person = self.parlour.tables[table.id].seats[table.open_seats[0]].person
            if person in self.people:  # they may sit down again only as someone whom they were already
                assert self.people[person] in self.places_held(token) - seated
                self.places[table.id, table.open_seats[0]] = self.people[person]
            else:
                self.new_place(table.id, table.open_seats[0], {token})
        self.parlour.arrive(table.id, token)

    @rule(game=picks, by=picks, comes=st.booleans())
    def come_or_go(self, game, by, comes):
        (self.parlour.arrive if comes else self.parlour.leave)(self.table(game).id, self.token(by))

    @rule(game=picks, seconds=st.sampled_from([5, 60, 200]))
    def wait(self, game, seconds):
        self.parlour.now += seconds
        self.tries(self.table(game), commands.CheckTimer())

    @rule(game=picks, by=picks, kind=st.sampled_from([commands.Start, commands.GetReady, commands.End]))
    def start_or_end(self, game, by, kind):
        self.tries(self.table(game), kind(self.token(by)))

    @rule(game=picks, by=picks, seconds=st.sampled_from([None, 15]))
    def set_the_timer(self, game, by, seconds):
        self.tries(self.table(game), commands.ChangeSettings(self.token(by), seconds))

    @rule(game=picks, turns=st.sampled_from([1, 3, 100]))
    def play(self, game, turns):
        game = self.table(game).id
        for _ in range(turns):
            table = self.parlour.tables[game]
            holders = self.parlour.holders(game, table.game.turn) if table.awaits_human else ()
            if table.acting_bot or holders:
                self.parlour.act(game, min(holders, default=None))

    @rule(game=picks, by=picks, color=st.none() | colors)
    def resign(self, game, by, color):
        self.tries(self.table(game), commands.Resign(self.token(by), self.table(game).seq, color))

    @rule(game=picks, by=picks, color=colors)
    def stand_in(self, game, by, color):
        table = self.table(game)
        self.tries(table, commands.StandIn(self.token(by), table.game.turn if table.game else color))

    @rule(game=picks, by=picks, color=colors, action=st.sampled_from(["bot", "human", "open", "remove"]))
    def change_a_seat(self, game, by, color, action):
        table = self.table(game)
        if not self.tries(table, commands.ChangeSeat(self.token(by), color, action)):
            return
        if action in ("open", "remove"):
            self.places.pop((table.id, color), None)

    @rule(game=picks, by=picks, color=st.none() | colors)
    def make_a_link(self, game, by, color):
        table, maker, link = self.latest(game), self.token(by), f"link {len(self.links)}"
        is_own = color is None or color in self.colors_of(table, maker)
        with suppress(LudoError):
            self.parlour.submit(table.id, commands.MakeLink(maker, link, color))
            places = {self.places.get((table.id, color))} - {None} if color else self.places_held(maker)
            self.leave_to(places, [maker] if is_own else [])
            self.links[link] = places

    @rule(game=picks, color=colors, shuts_out=st.booleans())
    def issue_a_link(self, game, color, shuts_out):
        table, key = self.table(game), self.new_token()
        with suppress(LudoError):
            self.parlour.issue_link(table.id, key, color, shuts_out=shuts_out)
            place = self.places[table.id, color]
            self.leave_to({place} if shuts_out else set(), [])
            self.given[place].add(key)

    @precondition(lambda self: self.links)
    @rule(game=picks, link=picks, by=st.none() | picks)
    def open_a_link(self, game, link, by):
        table, link = self.latest(game), list(self.links)[-1 - link % len(self.links)]
        token = self.new_token() if by is None else self.token(by)
        with suppress(LudoError):
            after = self.parlour.submit(table.id, commands.ClaimLink(token, link))
            self.leave_to(set(self.links[link]), [token])
            for color, seat in after.seats.items():
                if seat.kind != table.seats[color].kind:
                    self.new_place(table.id, color, {token})

    @rule(game=picks, color=colors, by=picks)
    def come_back_on_a_new_phone(self, game, color, by):
        table, token = self.latest(game), self.new_token()
        if color in table.seats and table.seats[color].person:
            was_here = any(
                (table.id, each) in self.parlour.connected for each in self.parlour.holders(table.id, color)
            )
            with suppress(LudoError):
                self.parlour.submit(table.id, commands.AskBackIn(token, table.seats[color].person))
                self.parlour.submit(table.id, commands.AnswerRequest(self.token(by), token))
                assert not was_here
                self.leave_to({self.places[table.id, color]}, [token])

    @rule(game=picks, by=picks)
    def ask_for_a_rematch(self, game, by):
        known, token = set(self.parlour.tables), self.token(by)
        self.parlour.now += 1
        with suppress(LudoError):
            table = self.parlour.tables[self.parlour.rematch(self.table(game).id, token)]
            self.parlour.arrive(table.id, token)
            previous = next(
                (each.id for each in self.parlour.tables.values() if each.rematch == table.id), None
            )
            for color in (color for color, seat in table.seats.items() if seat.kind == "human"):
                if table.id not in known:
                    self.places[table.id, color] = self.places[previous, color]

    @rule(by=picks)
    def go_on_to_the_next_game(self, by):
        for token in self.tokens:
            self.tries(self.table(0), commands.End(token))
        self.ask_for_a_rematch(0, by)

    @precondition(lambda self: len(self.parlour.tables) > 1)
    @rule(game=picks)
    def delete(self, game):
        self.parlour.delete(self.table(game).id)

    @invariant()
    def any_player_who_is_here_can_finish_the_game_and_start_another(self):
        for game, token in sorted(self.parlour.connected):
            if game in self.parlour.tables and self.parlour.rights(game, token).colors:
                parlour = self.parlour.copy()
                try:
                    start_alone(parlour, game, token)
                    finish_alone(parlour, game, token)
                    parlour.now += POLICY.stalled_seconds
                    again = parlour.rematch(game, token)
                    if not parlour.rights(again, token).colors:  # the others went on without them
                        continue
                    parlour.arrive(again, token)
                    start_alone(parlour, again, token)
                except LudoError as refusal:
                    raise AssertionError(f"{token} is stuck in {game}: {refusal}") from None
                assert parlour.tables[again].status == "playing"

    @invariant()
    def a_token_plays_just_what_it_was_given(self):
        for table in self.parlour.tables.values():
            for color in (color for color, seat in table.seats.items() if seat.kind == "human"):
                assert self.parlour.holders(table.id, color) == self.given[self.places[table.id, color]]

    @invariant()
    def a_spectator_can_change_nothing(self):
        table = self.table(0)
        for token in ["stranger", *(token for token in self.tokens if not self.places_held(token))]:
            assert not any(self.tries(table, command) for command in attempts(table, token))
            with pytest.raises(LudoError):
                self.parlour.rematch(table.id, token)

    @invariant()
    def no_id_has_had_two_hashes(self):
        for table in self.parlour.tables.values():
            assert self.hashes.setdefault(table.id, table.dice_hash) == table.dice_hash


def test_no_room_gets_stuck_and_nobody_has_a_seat_by_accident():
    run_state_machine_as_test(Group, settings=SETTINGS)


def test_a_room_is_found_stuck_if_the_others_must_wait_for_ever(monkeypatch):
    monkeypatch.setattr(waiting, "for_player", lambda table, context: None)
    monkeypatch.setattr(waiting, "for_host", lambda table, context: None)
    with pytest.raises(AssertionError, match="is stuck"):
        run_state_machine_as_test(Group, settings=SETTINGS)
