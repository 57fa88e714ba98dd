"""Decides when a process moves from the plain search to the compiled one, and has that compiled meanwhile.

The compiler runs in a process of its own, and leaves its work in the cache. In a thread it would fight the
plain search for the interpreter, and could be caught half-way by a fork or an exit.
"""

import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress

from ludo.compiled import can_compile
from ludo.compiled.cache import folder_for, is_cached
from ludo.core.boards import BOARDS, Board
from ludo.core.color import COLORS
from ludo.core.engine.state import STATE_SIZE, set_up
from ludo.core.rules import Rules, switches_of

_SEARCH = "ludo.bots.search.lookahead.think"

# Each is about what the step costs, so no process spends much more than twice the least that it could have.
_SECONDS_BEFORE_LOADING = 1.0
_SECONDS_BEFORE_COMPILING_HERE = 40.0  # if the cache cannot be written, or the other process has failed
# A compiler that was started longer ago than this has died.
_SECONDS_TO_COMPILE = 120

_plain_seconds: dict[Board, float] = defaultdict(float)
_running_compiled: set[Board] = set()
_compilers: dict[Board, subprocess.Popen[bytes]] = {}


def count_plain_work(board: Board, seconds: float) -> None:
    _plain_seconds[board] += seconds


def expect_much_work(board: Board) -> None:
    _plain_seconds[board] = max(_plain_seconds[board], _SECONDS_BEFORE_LOADING)


def is_cold(board: Board) -> bool:
    """Whether long work on this board will be slow at first, as its search has yet to be compiled."""
    return board not in _running_compiled and can_compile() and not is_cached(_SEARCH, board)


def should_run_compiled(board: Board) -> bool:
    if board not in _running_compiled and _plain_seconds[board] >= _SECONDS_BEFORE_LOADING and can_compile():
        if is_cached(_SEARCH, board) or _plain_seconds[board] >= _SECONDS_BEFORE_COMPILING_HERE:
            compile_now(board)
        elif board not in _compilers:
            _start_compiler(board)
    return board in _running_compiled


def compile_now(board: Board) -> None:
    """Load the compiled search into this process, or else compile it here."""
    from ludo.bots.search import compiled as compiled_search

    rules = Rules() if board.seats == len(COLORS) else Rules(f"board={board.name}")
    state, switches = [0] * STATE_SIZE, switches_of(rules, COLORS[: board.seats])
    set_up(state, switches, seated=0b11, first_seat=0)
    compiled_search.think(state, switches, 0, 0, is_coaching=True)
    _running_compiled.add(board)


def _start_compiler(board: Board) -> None:
    """It outlives this process, so that the next one finds the cache full. Several processes share one."""
    folder = folder_for(_SEARCH)
    started = folder and folder / f"{board.name}.started"
    with suppress(OSError):
        if started and not (started.exists() and time.time() - started.stat().st_mtime < _SECONDS_TO_COMPILE):
            started.touch()
            # -P keeps the working folder, and whatever modules lie in it, off the path.
            command, nothing = [sys.executable, "-P", "-m", __name__, board.name], subprocess.DEVNULL
            _compilers[board] = subprocess.Popen(
                command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
            )
            threading.Thread(target=_compilers[board].wait, daemon=True).start()  # which reaps it


if __name__ == "__main__":
    compile_now(BOARDS[sys.argv[1]])
