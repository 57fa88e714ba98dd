"""Generated clubs move to another server, and show there all that they showed before."""

import secrets
from itertools import count
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.server.club_import.moving import empty_host, everything_shown, export_of, imported, wait_for_coach
from tests.support.client import SHORT_RULES, RemoteGame, ok
from tests.support.clubs import RemoteClub

NAMES = ["Asha", "Ben", "Zoë", "ليلى", '=1+1 "x"', "Femi", "Gus"]


class Life:
    """What can happen in a club. Each step is given `chance`, and one that is refused changes nothing."""

    def __init__(self, host):
        self.host, self.club, self.games = host, RemoteClub.create(host.client, *NAMES), []
        self.serial = count()

    def members(self, chance, most):
        ids = [row["member"] for row in self.club.view("organiser")["standings"] if row["is_admitted"]]
        return chance.sample(ids, min(len(ids), most))

    def win(self, chance):
        self.games.append(self.club.won_by(*self.members(chance, chance.randint(2, 4))))

    def whole_game(self, chance):
        rules, seats = chance.choice(
            [(SHORT_RULES, 2), (f"{SHORT_RULES},teams=true", 4), ("pawns=1,start_out=1,dice=2", 3)]
        )
        self.games.append(
            game := self.club.new_game(*self.members(chance, seats), rules=rules, own_dice=seats == 4)
        )
        self.play(game, until_over=True)

    def resign(self, chance):
        self.games.append(game := self.club.new_game(*self.members(chance, 2)))
        ok(game.post("resign", seq=self.play(game)["seq"], color="red"))

    def stop(self, chance):
        seats = {"red": "human", "green": "human", "yellow": chance.choice(["open", "human"])}
        self.games.append(game := self.club.new_game(*self.members(chance, 2), seats=seats))
        if seats["yellow"] == "human":
            self.play(game)
        ok(game.internal("end"))

    def leave_in_play(self, chance):
        self.play(self.club.new_game(*self.members(chance, 2)))

    def play(self, game, *, until_over=False):
        state = ok(game.client.get(f"/api/games/{game.id}", headers=game.headers()))
        for _ in count() if until_over else range(3):
            if (state := ok(game.act(state)))["status"] == "over":
                break
        return state

    def delete(self, chance):
        if self.games:
            chance.choice(self.games).delete()

    def strike(self, chance):
        if self.games:
            self.club.post(f"games/{chance.choice(self.games).id}/strike")

    def enter(self, chance):
        players = [*self.members(chance, 2), None]
        sides = [{"members": [each], "place": place} for place, each in enumerate(players, start=1)]
        ok(self.club.post("results", key=secrets.token_hex(), sides=sides))

    def correct(self, chance):
        for game in [each for each in self.club.view("organiser")["past"]["games"] if each["entered"]][:1]:
            sides = [
                {"members": [each], "place": n} for n, each in enumerate(self.members(chance, 2), start=1)
            ]
            path = chance.choice([f"results/{game['id']}", f"results/{game['id']}/withdraw"])
            self.club.post(path, revision=game["entered"]["revision"], sides=sides)

    def tournament(self, chance):
        options = {"rounds": 2, "table_size": chance.randint(2, 4), "has_final": True, "rules": SHORT_RULES}
        self.club.post(
            "evenings", members=self.members(chance, 6), on_boards=chance.random() < 0.5, **options
        )

    def round(self, chance):
        evening = self.club.view("organiser")["evening"]
        if not evening or evening["is_over"]:
            return
        path, (first, *others) = f"evenings/{evening['number']}", evening["rounds"][-1]["tables"]
        for table in others:
            places = {seat["color"]: chance.choice([1, 2, 3, None]) for seat in table["seats"]}
            self.club.post(f"{path}/results/{table['game']}", revision=0, places=places)
        sat = self.club.post(
            f"games/{first['game']}/sit", members=[seat["member"] for seat in first["seats"]]
        )
        if sat.is_success:
            game = RemoteGame(self.club.client, first["game"], sat.json()["token"])
            if game.internal("ready").is_success:
                self.play(game, until_over=chance.random() < 0.5)
        self.club.post(
            f"{path}/corrections", member=evening["standings"][-1]["member"], points=1.5, reason="Fair"
        )
        self.club.post("evening/next", after=len(evening["rounds"]), call=True)

    def end_tournament(self, _):
        self.club.post("evening/end")

    def season(self, _):
        self.club.post("seasons", after=len(self.club.view("organiser")["seasons"]), name="Høst")

    def join(self, _):
        self.club.post("members", name=f"Pupil {next(self.serial)}")
        self.club.post("join", None, name=f"Newcomer {next(self.serial)}")

    def merge_or_remove(self, chance):
        if len(members := self.members(chance, 5)) == 5 and not self.club.view("organiser")["in_play"]:
            if chance.random() < 0.5:
                self.club.post(f"members/{members[0]}/merge", into=members[1])
            else:
                ok(self.club.request("DELETE", f"members/{members[0]}"))

    def settings(self, chance):
        switches = ("is_open", "counts_marked", "members_seat_others", "allows_talk")
        ok(self.club.post("settings", **{name: chance.random() < 0.5 for name in switches}))
        self.club.post("organisers", member=self.members(chance, 1)[0])


STEPS = [name for name in vars(Life) if not name.startswith("_") and name not in ("members", "play")]
EVERYTHING = [
    *STEPS[:4],
    "merge_or_remove",
    "merge_or_remove",
    "tournament",
    "round",
    "round",
    *STEPS,
    "tournament",
]


def check_move(old_database, new_database, steps, seed):
    with empty_host(old_database) as old, empty_host(new_database) as new:
        life, chance = Life(old), Random(seed)
        for step in steps:
            getattr(life, step)(chance)
            old.clock.now += 60
        ok(life.club.post("settings", is_private=seed % 2 == 1))
        wait_for_coach(old)
        moved = imported(new.client, export_of(life.club))
        assert moved.id == life.club.id
        assert everything_shown(moved) == everything_shown(life.club)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("moving")


@settings(max_examples=10)
@given(steps=st.lists(st.sampled_from(STEPS), max_size=20), seed=st.integers(0, 1000))
@example(steps=EVERYTHING, seed=1)
def test_a_club_that_has_moved_shows_the_same_standings_pages_and_records(folder, steps, seed):
    check_move(f"sqlite:///{folder}/old.db", f"sqlite:///{folder}/new.db", steps, seed)


def test_it_moves_to_postgresql_as_well(folder, postgres):
    check_move(f"sqlite:///{folder}/old.db", postgres.new_database("moved_club"), EVERYTHING, seed=2)
