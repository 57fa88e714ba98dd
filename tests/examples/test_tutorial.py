import re
import shlex
from pathlib import Path

from tests.cli.running import ludo

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_the_tutorial_runs_as_written_and_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = []
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL.read_text("utf-8"), re.M | re.S):
        if language == "python":
            file = Path(block.splitlines()[0].removeprefix("# "))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(block, encoding="utf-8")
        for command, shown in re.findall(r"^\$ ludo (.*)\n([^$]*)", block, re.M):
            run = ludo(*shlex.split(command), COLUMNS="100")
            assert run.returncode == 0, run.stderr
            assert " ".join(shown.split()) in " ".join(run.stdout.replace("\\", "/").split())
            commands.append(command.split()[0])
    assert commands == ["arena", "arena", "mistakes", "league", "league"]
    assert len(Path("games.csv").read_text("utf-8").splitlines()) == 1 + 3 * 20
