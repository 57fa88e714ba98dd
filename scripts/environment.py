"""Keeps a virtual environment in the checkout, with nothing but the standard library."""

import contextlib
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_VENV = ROOT / ".venv"
_PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)


def python_with(extras: str = "") -> str:
    """The environment's Python, after installing the project if that has not been done."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"Fair Ludo needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # An editable install holds the checkout's path, so a moved checkout installs again.
    stamp = _VENV / f"installed-{hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()[:16]}-{extras}"
    if not (stamp.exists() and _PYTHON.exists()):
        print("Installing into .venv; this happens once and takes a minute or two.", flush=True)
        _create()
        project = f".[{extras}]" if extras else "."
        install = [str(_PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", project]
        if subprocess.run(install, cwd=ROOT, check=False).returncode:
            sys.exit("The install failed; pip's reason is above.")
        stamp.touch()
    return str(_PYTHON)


def hand_over(command: list[str]) -> None:
    """Become the command, so that Ctrl-C and the exit status are its own."""
    if os.name != "nt":
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:
        while child.returncode is None:
            with contextlib.suppress(KeyboardInterrupt):  # The child gets it too, and decides.
                child.wait()
    sys.exit(child.returncode)


def _create() -> None:
    has_pip = [str(_PYTHON), "-c", "import pip"]
    if _PYTHON.exists() and not subprocess.run(has_pip, capture_output=True, check=False).returncode:
        return
    try:
        venv.create(_VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {_VENV}: {error}\nOn Debian and Ubuntu, install the package python3-venv.")
