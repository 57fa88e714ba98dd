import csv
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest

from ludo import Game, LudoError, arena
from ludo.arena.leagues.rounds import rounds
from ludo.arena.leagues.standings import ratings
from tests.arena import own_bots

FILE = own_bots.__file__
THREE = ["random", "medium", "easy"]


def by_name(standings):
    return {player.bot: player for player in standings.players}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_bots_are_ranked_best_first_round_an_average_of_1500():
    standings = arena.league(THREE, 1000, seed=1)
    medium, easy, random = standings.players
    assert (medium.bot, easy.bot, random.bot, standings.games) == ("medium", "easy", "random", 3000)
    assert random.rating < easy.rating < medium.rating
    assert random.ci95[0] < random.rating < random.ci95[1] < medium.ci95[0]
    assert medium.rating + easy.rating + random.rating == pytest.approx(4500, abs=0.2)


def test_a_pair_plays_the_games_that_the_arena_would():
    mine = by_name(arena.league({"mine": own_bots.Seeded, "a": "easy", "b": "medium"}, 20, seed=3))["mine"]
    assert mine.beat["b"] == arena.run([own_bots.Seeded, "medium"], 20, seed=3).players[0].wins
    assert (mine.games, mine.wins) == (40, mine.beat["a"] + mine.beat["b"])


def test_equal_bots_get_equal_ratings_and_names_of_their_own():
    first, second, _ = arena.league(["medium", "medium", "random"], 60, seed=1).players
    assert (first.bot, second.bot, first.rating) == ("medium", "medium #2", second.rating)


def test_bots_that_fail_forfeit_and_the_rest_are_ranked():
    causes = {
        "crashes": "crashed: its process ended with status 7",
        "quits": "raised SystemExit: 3",
        "jumps": "chose an illegal move",
        "CannotStart": "could not be made: OSError: no weights",
        "Absent": "has nothing named 'Absent'",
    }
    bots = {name: f"{FILE}:{name}" for name in causes} | {"first": own_bots.nth, "medium": "medium"}
    standings = arena.league(bots, 6, seed=1, rules="pawns=2")
    players = by_name(standings)
    assert {player.bot for player in standings.players[:2]} == {"medium", "first"}
    assert players["medium"].rating + players["first"].rating == pytest.approx(3000, abs=0.2)
    assert players["first"].failure is None
    for name, cause in causes.items():
        assert cause in players[name].failure
        assert str(standings).count(players[name].failure) == 1
        assert (players["first"].beat[name], players[name].beat["first"]) == (6, 0)
    assert {name for name in players if players[name].withdrawn} == {"crashes", "Absent"}


@pytest.mark.parametrize("bot", [own_bots.segfaults, own_bots.hangs_in_c, own_bots.shrugs_off_exceptions])
def test_no_bot_can_stop_a_league(bot):
    winner, loser = arena.league(["random", bot], 2, time_limit=0.2).players
    assert (winner.wins, loser.forfeits, winner.forfeits) == (2, 2, 0)


def test_a_bot_that_fails_now_and_then_forfeits_those_games_alone_with_any_number_of_jobs():
    bots = [own_bots.crashes_on_a_capture, "easy"]
    one, three = (arena.league(bots, 16, seed=1, jobs=jobs) for jobs in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)
    flawed = by_name(one)["crashes_on_a_capture"]
    assert 0 < flawed.forfeits < flawed.games - flawed.wins < 16
    assert not flawed.withdrawn


def test_at_a_larger_table_the_others_play_on_after_a_forfeit():
    players = by_name(arena.league(["medium", "random", own_bots.jumps], 30, seats=3, seed=1))
    assert (
        players["medium"].beat["jumps"] == players["random"].beat["jumps"] == players["jumps"].forfeits == 30
    )
    assert players["medium"].beat["random"] == players["medium"].wins > players["random"].wins > 0
    assert players["jumps"].wins == 0


@pytest.mark.parametrize(
    ("seats", "rules"), [(2, "german"), (4, "danish"), (5, "quick"), (6, "quick,teams=true")]
)
def test_the_rows_the_records_and_the_standings_agree(tmp_path, seats, rules):
    bots = dict(zip("abcdefg"[: seats + 1], THREE * 3, strict=False))
    standings = arena.league(
        bots, 4, seats=seats, rules=rules, csv=tmp_path / "rows.csv", save=tmp_path / "games"
    )
    rows, files = rows_of(tmp_path / "rows.csv"), sorted((tmp_path / "games").iterdir())
    assert len(rows) == standings.games
    for row, file in zip(rows, files, strict=True):
        game = Game.from_record(file.read_bytes())
        assert {color: row[color] for color in game.players} == game.names
        assert (row["first"], int(row["rolls"])) == (game.history[0].color, len(game.history))
        assert game.winner in row["won"].split()
    wins, partners = (
        Counter(name for row in rows for name in row["winner"].split(" & ")),
        1 + ("teams" in rules),
    )
    for player in standings.players:
        assert player.wins == wins[player.bot]
        assert sum(player.beat.values()) == player.wins * (seats - partners)


ENTRY = """
import os
{moving}
def play(game):
    import entry_helper
    assert (entry_helper.OWNER, open("owner.txt").read()) == ({owner!r}, {reads!r})
    return game.legal_moves[-1]
"""


def test_each_entry_keeps_its_own_modules_working_folder_and_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "owner.txt").write_text("teacher", encoding="utf-8")
    for owner in "abc":
        moving, reads = ("os.chdir(os.path.dirname(__file__))", "a") if owner == "a" else ("", "teacher")
        files = {"bot.py": ENTRY.format(moving=moving, owner=owner, reads=reads), "owner.txt": owner}
        if owner != "c":
            files["entry_helper.py"] = f"OWNER = {owner!r}"
        (tmp_path / owner).mkdir()
        for name, text in files.items():
            (tmp_path / owner / name).write_text(text, encoding="utf-8")
    bots = [f"{owner}/bot.py:play" for owner in "abc"]
    for run in ("first", "in the same worker"):
        players = by_name(arena.league([*bots, "easy"], 2, jobs=1, rules="pawns=2", save=tmp_path / run))
        assert [players[bot].failure for bot in bots[:2]] == [None, None]
        assert "No module named 'entry_helper'" in players[bots[2]].failure
    games = [Game.from_record(file.read_bytes()) for file in (tmp_path / "first").iterdir()]
    assert Counter(name for game in games for name in game.names.values()) == dict.fromkeys(bots[:2], 4)


def test_a_forfeit_is_placed_by_the_round_of_its_row(tmp_path):
    arena.league(["easy", "random", own_bots.jumps], 4, seed=1, csv=tmp_path / "rows.csv")
    forfeits = [row for row in rows_of(tmp_path / "rows.csv") if row["cause"]]
    assert len(forfeits) == 8
    assert all(f"in round {row['round']} of seed 1" in row["cause"] for row in forfeits)


def test_a_name_stays_text_in_a_spreadsheet_and_no_file_is_overwritten(tmp_path):
    arena.league(["=1+1=easy", '@é,"x"=easy'], 2, csv=tmp_path / "rows.csv")
    with pytest.raises(LudoError, match="exists already"):
        arena.league(THREE, csv=tmp_path / "rows.csv")
    row, _ = rows_of(tmp_path / "rows.csv")
    assert (row["red"], row["yellow"], row["winner"][0]) == ("'=1+1", '\'@é,"x"', "'")


def test_no_part_of_a_name_or_of_a_cause_can_begin_a_formula(tmp_path):
    def fails(game):
        raise ValueError("b;@SUM(A1)")

    arena.league({"a;=1+1": "easy", "\uff1d2": fails}, 2, csv=tmp_path / "rows.csv")
    row, _ = rows_of(tmp_path / "rows.csv")
    assert (row["red"], row["yellow"], row["winner"]) == ("a;'=1+1", "'\uff1d2", "a;'=1+1")
    assert "b;'@SUM(A1)" in row["cause"]


def test_ctrl_c_keeps_the_standings_so_far():
    def press_ctrl_c(games, _):
        if games == 30:
            raise KeyboardInterrupt

    with pytest.raises(arena.Interrupted) as interruption:
        arena.league(THREE, 10**9, seed=2, progress=press_ctrl_c)
    assert interruption.value.result.players == arena.league(THREE, 10, seed=2).players


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (4, 4), (7, 3), (12, 4), (13, 6)])
def test_every_two_bots_meet_about_equally_often(bots, seats):
    tables = [table for tables in islice(rounds(bots, seats, 1), 30) for table in tables]
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert all(len(set(table)) == seats for table in tables)
    assert len(met) == bots * (bots - 1) / 2
    assert 30 <= min(met.values()) <= max(met.values()) <= 38


@pytest.mark.parametrize(("round_count", "most_covered"), [(1, 1), (5, 1), (100, 0.975)])
@pytest.mark.parametrize("is_shared", [False, True])
def test_intervals_cover_true_ratings_even_where_all_games_of_a_round_share_their_luck(
    round_count, most_covered, is_shared
):
    truth, chance = np.array([1380, 1480, 1520, 1620]), np.random.default_rng(1)
    wins = 1 / (1 + 10 ** ((truth[None, :] - truth[:, None]) / 400))
    covered = []
    for _ in range(200):
        luck = chance.random((round_count, 2, 4, 4))
        if is_shared:
            luck[:, 1] = luck[:, 0]
            luck[:, :, 0, :] = luck[:, :, :1, 1]
        beat = np.triu((luck < wins).sum(axis=1), 1)
        beat += np.triu(2 - beat, 1).transpose(0, 2, 1)
        rating, margin = ratings(beat, np.ones(4, bool), seats=2)
        covered.append(abs(rating - truth) <= margin)
    assert np.mean(covered, axis=0).min() >= 0.88
    assert 0.93 <= np.mean(covered) <= most_covered


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        (["medium"], {}, "tables of 2 need at least 2 bots, not 1"),
        (THREE, {"seats": 4}, "tables of 4 need at least 4 bots, not 3"),
        (THREE, {"seats": 1}, "two to six play, not 1"),
        (THREE, {"rules": "teams"}, "needs four players"),
        (THREE, {"games": 0}, "games must be a whole number"),
        (THREE, {"csv": "no/such/folder/rows.csv"}, "cannot write no.such"),
        ([*THREE, "Absent.py:Bot"], {}, "there is no file Absent.py"),
    ],
)
def test_a_league_that_cannot_be_set_up_says_why(bots, options, cause):
    with pytest.raises(LudoError, match=cause):
        arena.league(bots, **options)
