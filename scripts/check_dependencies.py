"""Checks what pyproject.toml and constraints.txt claim.

    python scripts/check_dependencies.py platforms       # there are wheels for each claimed platform
    python scripts/check_dependencies.py floors [TESTS]  # tests pass on the oldest versions that are allowed

Run `floors` with the oldest claimed Python, since the oldest versions have no wheels for the newest.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONSTRAINTS = ROOT / "constraints.txt"
PINS = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
UV = [sys.executable, "-m", "uv", "--quiet"]
WHEELS_ONLY = ["--only-binary", ":all:"]

LINUX, INTEL_MAC = "x86_64-manylinux_2_28", "x86_64-apple-darwin"
PLATFORMS = (LINUX, "aarch64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", INTEL_MAC)
PYTHONS = re.findall(r"Python :: (3\.\d+)", "\n".join(PROJECT["classifiers"]))
# Numba left Intel Macs before it came to Python 3.14.
INTEL_MAC_PYTHONS = ("3.11", "3.12", "3.13")
USERS_EXTRAS = ("envs", "postgres")
# With a floor, or the resolver would go back to a Ray that gets along with anything.
RLLIB = "ray[rllib]>=2.61"

# The oldest Starlette tests through httpx.
TEST_TOOLS = ["httpx", "httpx2", "hypothesis", "psutil", "pytest", "pytest-timeout", "pytest-xdist"]
# Something of each dependency, for little time.
QUICK_TESTS = [
    "tests/bots/test_search.py::test_turning_the_board_turns_the_chances",
    "tests/cli/test_app.py",
    "tests/cli/test_connect.py::test_a_key_is_lent_to_one_command_at_a_time_and_kept",
    "tests/cli/test_replay.py",
    "tests/cli/test_serve.py",
    "tests/compiled/test_cache.py",
    "tests/envs/test_aec.py",
    "tests/page/test_wording.py",
    "tests/server/http/test_guard.py",
    "tests/server/http/test_metrics.py",
    "tests/server/http/test_sockets.py",
    "tests/server/storage/test_storage.py",
    "tests/service/test_playing.py",
    "tests/pickles/test_objects_of_1_0.py",
    "tests/test_public_surface.py",
]


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def complaint_of(*arguments: str | Path, stdin: str = "") -> str:
    """Runs `uv pip`, and gives its reason on one line if it fails."""
    result = subprocess.run([*UV, "pip", *arguments], input=stdin, cwd=ROOT, capture_output=True, text=True)
    return " ".join(result.stderr.split()) or "uv failed" if result.returncode else ""


def lock(path: Path, extras: tuple[str, ...], *options: str, beside: str = "") -> Path:
    """One resolution for every platform, since asking the index is slow and reading a lock file is not."""
    flags = ["--universal", "--python-version", PYTHONS[0], *(f"--extra={extra}" for extra in extras)]
    if complaint := complaint_of(
        "compile", "pyproject.toml", "-", "-o", path, *flags, *options, stdin=beside
    ):
        sys.exit(complaint)
    return path


def check_platforms(scratch: Path) -> int:
    pinned = lock(scratch / "pylock.pinned.toml", ("dev",), "--constraint", CONSTRAINTS.name)
    # What a plain `pip install .` takes: the newest versions, whether or not they have wheels.
    newest = lock(scratch / "pylock.newest.toml", USERS_EXTRAS)
    beside_rllib = lock(scratch / "pylock.rllib.toml", ("envs",), beside=RLLIB)

    needed = {package["name"] for package in tomllib.loads(pinned.read_text(encoding="utf-8"))["packages"]}
    problems = [f"constraints.txt lacks {name}" for name in sorted(needed - set(map(name_of, PINS)))]
    claimed = [
        (platform, python, lock_file)
        for platform in PLATFORMS
        for python in (INTEL_MAC_PYTHONS if platform == INTEL_MAC else PYTHONS)
        for lock_file in (pinned, newest)
    ]
    for platform, python, lock_file in [*claimed, (LINUX, PYTHONS[0], beside_rllib)]:
        target = ["--python-platform", platform, "--python-version", python, "--target", scratch / "nothing"]
        pretend = ["--dry-run", "--offline", "--python", sys.executable, *WHEELS_ONLY]
        if complaint := complaint_of("install", "-r", lock_file, *target, *pretend):
            problems.append(f"{platform}, Python {python}, {lock_file.suffixes[0][1:]}: {complaint}")
    print(
        "\n".join(problems)
        or f"There are wheels for {len(PLATFORMS)} platforms, and it installs beside RLlib."
    )
    return int(bool(problems))


def check_floors(scratch: Path, tests: list[str]) -> int:
    extras = (each for extra in USERS_EXTRAS for each in PROJECT["optional-dependencies"][extra])
    floors = [each.replace(">=", "==") for each in (*PROJECT["dependencies"], *extras)]
    # The rest stay pinned. By prefix, since pydantic_core and psycopg-binary go in step with their owners.
    lowered = tuple(map(name_of, floors))
    others = "\n".join(pin for pin in PINS if not name_of(pin).startswith(lowered))
    home = scratch / "venv"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([*UV, "venv", "--python", sys.executable, home], check=True)
    install = [*UV, "pip", "install", "--python", python, *WHEELS_ONLY, "--constraint", "-"]
    if subprocess.run([*install, *floors, *TEST_TOOLS], input=others, text=True, check=False).returncode:
        return 1
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src"), "LUDO_CACHE_DIR": str(scratch / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process would compile every library
    pytest = [python, "-m", "pytest", "-q", *(tests or ["-n", "2", *QUICK_TESTS])]
    return subprocess.run(pytest, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=["platforms", "floors"])
    parser.add_argument("tests", nargs=argparse.REMAINDER, help="arguments for pytest")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.check == "platforms":
            sys.exit(check_platforms(Path(folder)))
        sys.exit(check_floors(Path(folder), arguments.tests))
