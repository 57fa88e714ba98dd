"""Installs the project outside the checkout, as a user would, and plays a game with what was installed.

    python scripts/check_install.py wheel sdist git [--python python3.13]

`git` installs the last commit. The others install the working tree.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from environment import ROOT

ENDGAME = "red:56,57,57,57 yellow:56,57,57,57 turn:red"
ENDGAME_CHANCE = 5 / 9
# A cold compile of the strongest bot falls within the game.
GAME_SECONDS = 240


def requirement(source: str, scratch: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    build = [sys.executable, "-m", "build", f"--{source}", "--outdir", scratch / "dist", ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return str(next((scratch / "dist").iterdir()))


def expect(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"The install is broken: {complaint}")


def fetch(url: str, body: object = None, token: str = "") -> str:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
        return str(answer.read().decode("utf-8"))


def play_a_game(address: str) -> str:
    """Against the strongest bot. Returns the record."""
    page = fetch(f"{address}/")
    assets = re.findall(r'(?:src|href)="/?([^"#:]+\.(?:js|css))"', page)
    expect(assets and all(fetch(f"{address}/{asset}") for asset in assets), "the page is missing")
    setup = {"seats": {"red": "human", "yellow": "bot:expert"}, "rules": "quick"}
    created = json.loads(fetch(f"{address}/api/games", setup))
    game = f"{address}/api/games/{created['id']}"
    deadline = time.monotonic() + GAME_SECONDS
    while (state := json.loads(fetch(game)))["status"] != "over":
        expect(time.monotonic() < deadline, "the game did not end")
        if state["turn"] != "red":
            time.sleep(0.05)
        elif state["legal_moves"]:
            fetch(f"{game}/move", {"seq": state["seq"], "move": state["legal_moves"][0]}, created["token"])
        else:
            fetch(f"{game}/roll", {"seq": state["seq"]}, created["token"])
    return fetch(f"{game}/record")


def use(programs: Path, scratch: Path) -> None:
    folders = {"LUDO_DATA_DIR": str(scratch / "data"), "LUDO_CACHE_DIR": str(scratch / "cache")}
    no_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | folders | no_utf8 | {"LUDO_DATABASE": f"sqlite:///{scratch / 'games.db'}"}
    options: dict[str, Any] = {"cwd": scratch, "env": environment, "text": True, "stdout": subprocess.PIPE}

    def run(program: str, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [programs / program, *arguments]
        return subprocess.run(command, input=stdin, stderr=subprocess.STDOUT, check=False, **options)

    with subprocess.Popen([programs / "ludo", "serve", "--port", "0"], **options) as server:
        try:
            addresses = (re.search(r"http://[\w.]+:\d+", line) for line in server.stdout or ())
            address = next(filter(None, addresses), None)
            expect(address, "the server did not start")
            record = play_a_game(address[0])
        finally:
            server.terminate()
    expect(run("ludo", "verify", "-", stdin=record).returncode == 0, "the dice do not verify")
    chances = (
        f"import ludo.coach as c, ludo; print(c.win_chances(ludo.Game.from_position({ENDGAME!r}))['red'])"
    )
    expect(
        abs(float(run("python", "-c", chances).stdout) - ENDGAME_CHANCE) < 1e-4, "the endgame table is wrong"
    )
    expect("[envs]" in run("python", "-c", "import ludo.envs").stdout, "the envs extra is not explained")
    refusal = run("ludo", "games", "--database", "postgresql:///ludo").stdout
    expect("[postgres]" in refusal, "the postgres extra is not explained")


def check(source: str, python: str) -> None:
    # The compiler outlives the server, and may write to its cache just as that is removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        home = scratch / "venv"
        programs = home / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([python, "-m", "venv", home], check=True)
        install = ["-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt", requirement(source, scratch)]
        subprocess.run([programs / "python", *install], check=True)
        installed = set(home.rglob("*"))
        use(programs, scratch)
        written = set(home.rglob("*")) - installed
        expect(not written, f"it wrote into its own folder, which may be read-only: {sorted(written)[:3]}")
    print(f"The {source} install plays a game.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", choices=["wheel", "sdist", "git"])
    parser.add_argument("--python", default=sys.executable)
    arguments = parser.parse_args()
    for source in arguments.sources:
        check(source, arguments.python)
