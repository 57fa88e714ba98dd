"""Worker processes for plain play, which are watched, stopped when a bot overruns, and kept for the next run.

Each is a freshly spawned interpreter, on any OS. `multiprocessing`, and so pebble, would run the caller's
script again in each, which breaks a script with no `__main__` guard. And pebble times a task, not a move.
"""

import atexit
import logging
import mmap
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ludo.arena.entrants import BotError
from ludo.arena.match import Call, FaultError, Match, Played, Seated, Stopwatch
from ludo.arena.worker import serve, write
from ludo.core.errors import SetupError

# Set in the environment of a worker.
_WORKER_MARK = "LUDO_ARENA_WORKER"
_WATCH_SECONDS = 0.02
_SECONDS_BEFORE_WARNING = 10
_SECONDS_TO_KEEP_IDLE = 60

_log = logging.getLogger("ludo.arena")


class _Worker:
    def __init__(self) -> None:
        self.inherited_settings = _inherited_settings()
        self.overrun: Call | None = None
        self._match: Match | None = None
        descriptor, self._file = tempfile.mkstemp(prefix="ludo-arena-")
        with os.fdopen(descriptor, "r+b", buffering=0) as file:
            file.write(bytes(Stopwatch.SIZE))
            self._memory = mmap.mmap(descriptor, Stopwatch.SIZE)
        self.stopwatch = Stopwatch(self._memory)
        # A fixed hash seed gives a bot's sets one order in every process. The jobs already fill the cores.
        defaults = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
        fixed = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), _WORKER_MARK: "1"}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", f"from {serve.__module__} import serve; serve()", self._file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=defaults | os.environ | fixed,
            # Ctrl-C is for the parent alone to answer.
            start_new_session=True,
        )

    @property
    def is_alive(self) -> bool:
        return not self.overrun and self._process.poll() is None

    def play(self, match: Match, table: Seated, numbers: range) -> Played:
        try:
            if self._match is None:
                pickle.load(self._process.stdout)  # It has mapped the file.
                self._remove_file()
            if self._match is not match:
                write(self._process.stdin, match)
                self._match = match
            write(self._process.stdin, (table, numbers))
            answer: Played | FaultError = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise self._exit_error(match, table) from None
        if isinstance(answer, FaultError):
            raise answer
        return answer

    def kill(self) -> None:
        """With whatever processes its bots have started."""
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()
        self.stopwatch.close()
        self._memory.close()
        self._remove_file()

    def _remove_file(self) -> None:
        with suppress(OSError):  # Windows refuses while it is mapped.
            Path(self._file).unlink()

    def _exit_error(self, match: Match, table: Seated) -> Exception:
        self.kill()
        status, call = self._process.wait(), self.overrun or self.stopwatch.last_call()
        if self._match is not match or call.entrant not in table:
            return BotError(f"a worker process {_end(status)} before it had called any bot")
        what = (
            f"took over {call.limit(match):g} s" if self.overrun else f"crashed: its process {_end(status)}"
        )
        error = BotError(f"{match.entrants[call.entrant].name} {what} {call.when(match)}")
        return FaultError(call.entrant, error, is_fatal=True)


class _IdleWorkers:
    """Starting a worker takes as long as a hundred games, so a run leaves its own for the next."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._workers: list[_Worker] = []
        self._timer: threading.Timer | None = None

    def keep(self, workers: list[_Worker]) -> None:
        if self._timer:
            self._timer.cancel()
        self._workers += workers
        self._timer = timer = threading.Timer(_SECONDS_TO_KEEP_IDLE, self.close)
        timer.daemon = True
        timer.start()

    def take(self) -> _Worker | None:
        for worker in self._taken():
            if worker.is_alive and worker.inherited_settings == _inherited_settings():
                return worker
            worker.close()
        return None

    def close(self) -> None:
        for worker in self._taken():
            worker.close()

    def _taken(self) -> Iterator[_Worker]:
        """A pop is atomic, so no two threads get one worker."""
        with suppress(IndexError):
            while True:
                yield self._workers.pop()


_idle_workers = _IdleWorkers()
atexit.register(_idle_workers.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle_workers.forget)


class WorkerPlay:
    """Has a worker for each thread that is calling it. Closing it stops those that are at work."""

    def __init__(self, match: Match) -> None:
        if _WORKER_MARK in os.environ:
            # A file that starts a match with its own bot as it loads would start workers without end.
            raise SetupError("a bot's file may start a match only under `if __name__ == '__main__':`")
        self._match = match
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
            for worker in self._busy:
                worker.kill()
        _idle_workers.keep(self._idle)

    def __call__(self, table: Seated, numbers: range) -> Played:
        with self._lock:
            if self._closed.is_set():
                raise CancelledError
            worker = self._idle.pop() if self._idle else _idle_workers.take() or _Worker()
            self._busy.add(worker)
        try:
            return worker.play(self._match, table, numbers)
        finally:
            with self._lock:
                self._busy.remove(worker)
                if worker.is_alive and not self._closed.is_set():
                    self._idle.append(worker)
                else:
                    worker.close()

    def _watch(self) -> None:
        match, warned_of = self._match, set()
        while not self._closed.wait(_WATCH_SECONDS):
            with self._lock:
                for worker in self._busy:
                    call = worker.stopwatch.last_call()
                    if limit := call.limit(match):
                        if call.seconds > limit and not worker.overrun:
                            worker.overrun = call
                            worker.kill()
                    elif call.seconds > _SECONDS_BEFORE_WARNING and call.entrant not in warned_of:
                        warned_of.add(call.entrant)
                        _log.warning(
                            "%s has not answered for %d s, %s. There is no time limit: "
                            "wait, or press Ctrl-C and set one with --time-limit.",
                            match.entrants[call.entrant].name,
                            call.seconds,
                            call.when(match),
                        )


def _inherited_settings() -> object:
    """What a worker takes from its parent as it starts."""
    return Path.cwd(), sys.path[:], dict(os.environ)


def _end(status: int) -> str:
    names = {-number: number.name for number in signal.Signals}
    return f"was ended by {names[status]}" if status in names else f"ended with status {status}"
