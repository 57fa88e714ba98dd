"""The one policy for when to compile: a process plays plain until that has cost about what compiling would.

The search is compiled in a process of its own, which leaves its work in the cache. In a thread the compiler
would fight the plain search for the interpreter, and could be caught half-way by a fork or an exit.
"""

import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ludo.compiled import can_compile
from ludo.compiled.cache import folder_for, is_cached
from ludo.core.boards import BOARDS, Board
from ludo.core.color import COLORS
from ludo.core.engine.state import STATE_SIZE, set_up
from ludo.core.rules import Rules, switches_of

# The compiled entry points, by the names under which they are cached.
SEARCH = "ludo.bots.search.lookahead.think"
FIXED_LOOP = "ludo.compiled.loop.play_fixed_games"
SEARCH_LOOP = "ludo.arena.search_loop._play"

# Each is about what the step costs, so no process spends much more than twice the least that it could have.
_SECONDS_BEFORE_LOADING = 1.0
# The search waits longest, since another process is usually compiling it already.
_SECONDS_BEFORE_COMPILING = {FIXED_LOOP: 6.0, SEARCH_LOOP: 20.0, SEARCH: 40.0}
# A compiler that was started longer ago than this has died.
_SECONDS_TO_COMPILE = 120

_plain_seconds: dict[tuple[str, Board], float] = defaultdict(float)
_running_compiled: set[Board] = set()
_compilers: dict[Board, subprocess.Popen[bytes]] = {}


def count_plain_work(entry: str, board: Board, seconds: float) -> None:
    """Many short jobs add up."""
    _plain_seconds[entry, board] += seconds


def is_worth_compiling(entry: str, board: Board) -> bool:
    """Whether to load it from the cache now, or else to compile it in this process."""
    return _is_wanted(entry, board) and (_is_overdue(entry, board) or is_cached(entry, board))


def _is_overdue(entry: str, board: Board) -> bool:
    return _plain_seconds[entry, board] >= _SECONDS_BEFORE_COMPILING[entry]


def _is_wanted(entry: str, board: Board) -> bool:
    return _plain_seconds[entry, board] >= _SECONDS_BEFORE_LOADING and can_compile()


def expect_much_work(board: Board) -> None:
    _plain_seconds[SEARCH, board] = max(_plain_seconds[SEARCH, board], _SECONDS_BEFORE_LOADING)


def is_cold(board: Board) -> bool:
    """Whether long work on this board will be slow at first, as its search has yet to be compiled."""
    return board not in _running_compiled and can_compile() and not is_cached(SEARCH, board)


def should_search_compiled(board: Board) -> bool:
    if board not in _running_compiled and _is_wanted(SEARCH, board):
        if is_cached(SEARCH, board) or (_is_overdue(SEARCH, board) and not _is_being_compiled(board)):
            compile_now(board)
        elif board not in _compilers:
            _start_compiler(board)
    return board in _running_compiled


def compile_now(board: Board) -> None:
    """Load the compiled search into this process, or else compile it here."""
    from ludo.bots.search import compiled

    rules = Rules() if board.seats == len(COLORS) else Rules(f"board={board.name}")
    state, switches = [0] * STATE_SIZE, switches_of(rules, COLORS[: board.seats])
    set_up(state, switches, seated=0b11, first_seat=0)
    compiled.think(state, switches, 0, 0, is_coaching=True)
    _running_compiled.add(board)


def _start_mark(board: Board) -> Path | None:
    folder = folder_for(SEARCH)
    return folder and folder / f"{board.name}.started"


def _is_being_compiled(board: Board) -> bool:
    with suppress(OSError):
        if mark := _start_mark(board):
            return time.time() - mark.stat().st_mtime < _SECONDS_TO_COMPILE
    return False


def _start_compiler(board: Board) -> None:
    """It outlives this process, so that the next one finds the cache full. Several processes share one."""
    with suppress(OSError):
        if (mark := _start_mark(board)) and not _is_being_compiled(board):
            mark.touch()
            # -P keeps the working folder, and whatever modules lie in it, off the path.
            command, nothing = [sys.executable, "-P", "-m", __name__, board.name], subprocess.DEVNULL
            _compilers[board] = subprocess.Popen(
                command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
            )
            threading.Thread(target=_compilers[board].wait, daemon=True).start()  # which reaps it


if __name__ == "__main__":
    compile_now(BOARDS[sys.argv[1]])
