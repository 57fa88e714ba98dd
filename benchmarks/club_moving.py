"""Exporting and importing a club: whether time and memory grow in proportion to its games.

Run `python benchmarks/club_moving.py`. It needs the test dependencies and Linux, and exits with 1 if what
each game adds grows by more than half when the club doubles to its largest size.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent))

from ludo.service import ids
from tests.server.club_import.moving import empty_host, export_of, wait_for_coach
from tests.support.clubs import RemoteClub

MEMBERS = 200
PLAYED = 8
TARGET_GROWTH = 1.5


def played_club(folder: Path) -> dict[str, Any]:
    """The export of a few whole games of classic between four, with their proofs and reviews."""
    with empty_host(f"sqlite:///{folder / 'played.db'}") as host:
        names = [f"Member {number}" for number in range(MEMBERS)]
        club = RemoteClub.create(host.client, *names)
        for _ in range(PLAYED):
            club.new_game(*names[:4]).play_out()
        wait_for_coach(host)
        return json.loads(export_of(club))


def write_export(path: Path, played: dict[str, Any], games: int) -> None:
    """Those games again and again, dealt to other members."""
    chance, members = Random(games), [each["id"] for each in played["members"]]
    with path.open("w", encoding="ascii") as file:
        file.write(json.dumps({key: each for key, each in played.items() if key != "games"})[:-1])
        file.write(', "games": [')
        for number in range(games):
            game = played["games"][number % PLAYED]
            game["id"] = game["result"]["game"] = ids.new_id()
            for seat, member in zip(
                game["result"]["outcome"]["seats"], chance.sample(members, 4), strict=True
            ):
                seat["member"] = member
            file.write("," * (number > 0) + json.dumps(game))
        file.write("]}")


# A child's peak counts its parent's size at the fork, so the command reads its own from /proc as it ends.
_MEASURED = """
import atexit, sys, time
from ludo.cli.app import main
def report():
    peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
    print(time.process_time(), int(peak.split()[1]) / 1000, file=sys.stderr)
atexit.register(report)
main()
"""


def measured(output: Path, *arguments: str) -> list[float]:
    """The command's seconds of CPU, and its peak memory in MB."""
    with output.open("wb") as stdout:
        command = [sys.executable, "-c", _MEASURED, "clubs", *arguments]
        report = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=True).stderr
    return list(map(float, report.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in the largest club")
    largest = parser.parse_args().games
    sizes, figures = (0, largest // 8, largest // 2, largest), {}
    print("  games  file MB  import s  import MB  export s  export MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        played, source, exported = played_club(folder), folder / "source.json", folder / "exported.json"
        for games in sizes:
            database = f"--database=sqlite:///{folder}/{games}.db"
            write_export(source, played, games)
            importing = measured(Path(os.devnull), "import", str(source), database)
            figures[games] = [*importing, *measured(exported, "export", played["id"], database)]
            assert exported.read_bytes().count(b'"record":"ludo:') == games
            print(f"{games:7,} {exported.stat().st_size / 1e6:8.1f}", *(f"{n:9.1f} " for n in figures[games]))
    # The empty club gives what starting costs. The next is exported in less time than a start varies by.
    growth = [
        (large - empty) / sizes[-1] / ((half - empty) / sizes[-2])
        for empty, half, large in zip(figures[0], figures[sizes[-2]], figures[sizes[-1]], strict=True)
    ]
    print("each game, at the largest size over half of it:", *(f"{each:.2f}" for each in growth))
    sys.exit(max(growth) > TARGET_GROWTH)


if __name__ == "__main__":
    main()
