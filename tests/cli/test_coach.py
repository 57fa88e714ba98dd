import json

import pytest
from rich.cells import cell_len

from ludo import Game, coach
from ludo.bots import warming
from ludo.cli.review import review
from tests.cli.running import assert_refused, ludo, ludo_process
from tests.core.playing import play, played_out
from tests.support.figures import nearly

POSITION = "red:20,40,57,57 yellow:49,57,57,57 turn:red"


@pytest.fixture(scope="module")
def game():
    return play(Game.from_position(POSITION), "3 40-43", "6 49-55", "2 55-57")


def test_hint_ranks_the_moves_with_their_reasons():
    lines = ludo("hint", f"{POSITION} die:3", "--rules", "finish=bounce", COLUMNS="400").stdout.splitlines()
    assert lines[2].startswith("20-23")
    assert "captures yellow's pawn" in lines[2]
    assert lines[3].startswith("40-43")
    assert "approximate" in lines[4]


def test_a_missed_win_is_named_and_does_not_read_as_certain():
    game = play(Game.from_position("red:20,54,56,57 yellow:0,0,1,1 turn:red", "quick"), "1")
    hinted = ludo("hint", str(game.position), "--rules", "quick").stdout
    reviewed = ludo("review", "-", stdin=play(game, "20-21").record()).stdout
    assert "Best move in 0 of 1 choices" in reviewed
    for output in (hinted, reviewed):
        assert "another move wins the game at once" in " ".join(output.split())
        assert output.count("100.0%") == 1


def test_hint_takes_a_position_without_quotes_and_prints_json():
    answer = json.loads(ludo("hint", *POSITION.split(), "die:3", "--json").stdout)
    assert answer == nearly(coach.hint(Game.from_position(f"{POSITION} die:3")).as_json())


def test_a_hint_loads_neither_the_compiler_nor_the_server(tmp_path):
    position = "red:0,0,12,30 yellow:0,0,1,35 turn:red die:6"
    result = ludo_process("hint", position, PYTHONPROFILEIMPORTTIME="1", LUDO_CACHE_DIR=str(tmp_path))
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert "ludo.coach.hints" in imported
    assert imported.isdisjoint({"numba", "numpy", "asyncio", "ludo.server", "ludo.arena"})


@pytest.mark.parametrize(("position", "cause"), [(POSITION, "add die:"), ("red:1", "whose turn")])
def test_hint_refuses_what_it_cannot_rank(position, cause):
    assert_refused(ludo("hint", position), cause)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_review_tells_luck_from_mistakes(game, encoding):
    record = game.record().replace("rules:", "name red: [red]x\nrules:")
    output = ludo_process("review", "-", stdin=record, PYTHONIOENCODING=encoding).stdout
    assert "yellow wins!" in output
    assert "[red]x (red) was " in output
    assert f"played with {coach.review(game).players['red'].accuracy:.0%} accuracy." in output
    assert output.index("Best move in 0 of 1 choices") < output.index("Better") < output.index("adds up")
    assert "Better 20-23" in output
    assert "That wasted a lucky roll" in output
    assert "?" not in output


@pytest.mark.parametrize("rules", ["classic", "stars", "quick", "teams", "quick,play_on=true"])
@pytest.mark.parametrize("is_finished", [True, False])
def test_the_printed_lines_sum_to_the_result_within_80_columns(
    rules, is_finished, tmp_path, capsys, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    names = {"red": "W" * 40, "green": "語" * 40, "yellow": "語" * 40}
    record = played_out(Game(4, rules, seed=5, names=names), "easy").record().splitlines()
    file = tmp_path / "game.ludo"
    file.write_text("\n".join(record if is_finished else record[:70]), encoding="utf-8")
    review(str(file))
    output = capsys.readouterr().out
    assert max(map(cell_len, output.splitlines())) <= 80
    rows = output.partition("How it adds up")[2].partition("The remainder")[0].splitlines()[2:]
    *lines, results = ([int(word) for word in row.split()[-4:]] for row in rows)
    assert len(lines) == (6 if rules == "teams" else 5)
    assert [sum(column) for column in zip(*lines, strict=True)] == results
    chances = coach.win_chances(Game.from_record(file.read_bytes()))
    assert results == [round(100 * chance) for chance in chances.values()]


def test_review_prints_json(game):
    assert (
        json.loads(ludo("review", "-", "--json", stdin=game.record()).stdout) == coach.review(game).as_json()
    )


def test_a_review_of_one_player_leaves_out_the_others(game):
    record = game.record().replace("rules:", "name red: Asha\nbot yellow: easy\nrules:")
    shown = ludo("review", "-", "--player", "ASHA", stdin=record).stdout
    assert "Asha (red) lost" in shown
    assert "at roll 1:" in shown
    assert "(yellow) was" not in shown
    found = json.loads(ludo("review", "-", "--player", "easy", "--json", stdin=record).stdout)
    assert (list(found["players"]), found["decisions"], found["wasted"]) == (["yellow"], [], [])
    assert_refused(ludo("review", "-", "--player", "blue", stdin=record), "choose Asha, easy, red or yellow")


@pytest.mark.parametrize("is_cold", [True, False])
def test_a_review_shows_a_terminal_its_progress_and_why_it_is_slow(
    game, is_cold, tmp_path, capsys, monkeypatch
):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(warming, "is_cold", lambda board: is_cold)
    (tmp_path / "game.ludo").write_text(game.record(), encoding="utf-8")
    review(str(tmp_path / "game.ludo"), as_json=True)
    result, progress = capsys.readouterr()
    assert json.loads(result)["players"]
    assert "3/3" in progress
    assert ("until the coach is compiled" in progress) is is_cold


def test_review_refuses_a_missing_file(tmp_path):
    assert_refused(ludo("review", tmp_path / "none.ludo"), "cannot read")
