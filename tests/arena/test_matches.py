from dataclasses import replace

import pytest

from ludo import Game, LudoError, arena

FOUR = ["medium", "easy", "random", "random"]


def timeless(result):
    return replace(result, seconds=0)


@pytest.mark.parametrize("games", [1, 2, 7, 1001])
def test_exactly_the_games_asked_for_are_played(games):
    counts = []
    result = arena.run(FOUR[:3], games, progress=counts.append)
    assert result.games == sum(player.wins for player in result.players) == games
    assert (counts[0], counts[-1]) == (0, games)


def test_a_seed_gives_one_result_for_any_number_of_jobs():
    one, two, five = (timeless(arena.run(FOUR, 3001, seed=5, jobs=jobs)) for jobs in (1, 2, 5))
    assert one == two == five
    assert arena.run(FOUR, 3001, seed=6).rolls != one.rolls


def test_a_run_without_a_seed_names_the_one_that_repeats_it():
    result = arena.run(FOUR, 50)
    assert timeless(arena.run(FOUR, 50, seed=result.seed)) == timeless(result)


def test_in_teams_both_partners_win():
    first, second, third, fourth = arena.run(["medium", "random"] * 2, 400, seed=1, rules="teams").players
    assert first.wins == third.wins > second.wins == fourth.wins == 400 - first.wins


@pytest.mark.parametrize(
    ("bots", "rules"),
    [(FOUR, "stars,teams=true,play_on=true"), (["expert", "hard", "easy"], "quick,may_pass=true")],
)
def test_saved_games_are_played_plain_and_agree_with_compiled_play(tmp_path, bots, rules):
    saved = arena.run(bots, 13, seed=-3, rules=rules, jobs=1, save=tmp_path / "games")
    assert timeless(saved) == timeless(arena.run(bots, 13, seed=-3, rules=rules))

    files = sorted((tmp_path / "games").iterdir())
    assert [file.name for file in files] == [f"game-{number:02}.ludo" for number in range(1, 14)]
    games = [Game.from_record(file.read_bytes()) for file in files]
    assert all(game.is_over for game in games)
    assert sum(len(game.history) for game in games) == saved.rolls
    assert f"bot green: {bots[0]}" in games[1].record()


def test_saved_games_are_never_overwritten(tmp_path):
    (tmp_path / "game-7.ludo").write_bytes(b"mine")
    with pytest.raises(LudoError, match="already holds saved games"):
        arena.run(FOUR, 9, save=tmp_path)
    with pytest.raises(LudoError, match="cannot save games in"):
        arena.run(FOUR, 9, save=tmp_path / "game-7.ludo")
    assert (tmp_path / "game-7.ludo").read_bytes() == b"mine"


def test_ctrl_c_keeps_the_result_of_the_games_before_it():
    def press_ctrl_c(games):
        if games > 500:
            raise KeyboardInterrupt

    with pytest.raises(arena.Interrupted) as interruption:
        arena.run(FOUR, 10**12, seed=2, progress=press_ctrl_c)
    result = interruption.value.result
    assert timeless(result) == timeless(arena.run(FOUR, result.games, seed=2))


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        (["medium"], {}, "two to six play, not 1"),
        (["medium"] * 7, {}, "two to six play, not 7"),
        ("medium random", {}, "the bots are a list"),
        (["medium", "clever"], {}, "unknown bot 'clever': choose random, easy, medium, hard or expert"),
        (["medium", "bot.py"], {}, "as in bot.py:MyBot"),
        (["medium", "missing.py:Bot"], {}, "there is no file missing.py"),
        (["medium", 7], {}, "int is not a bot"),
        (FOUR, {"games": 0}, "games must be a whole number from 1 up"),
        (FOUR, {"games": 2.5}, "games must be a whole number"),
        (FOUR, {"jobs": -1}, "jobs must be a whole number"),
        (FOUR, {"seed": "x"}, "a seed is a whole number"),
        (FOUR[:2], {"rules": "teams"}, "needs four players"),
    ],
)
def test_a_match_that_cannot_be_set_up_says_why(bots, options, cause):
    with pytest.raises(LudoError, match=cause):
        arena.run(bots, **options)
