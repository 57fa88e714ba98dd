"""Worker processes for plain play.

Each is a freshly spawned interpreter, on any OS. `multiprocessing` would run the caller's script again in
each, which breaks a script with no `__main__` guard, and its pools cannot stop a bot that hangs.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from ludo.arena.entrants import BotError
from ludo.arena.match import Match, Played
from ludo.arena.plain import PlainPlay
from ludo.core.errors import LudoError, SetupError

# Set in the environment of a worker.
_WORKER_MARK = "LUDO_ARENA_WORKER"


class _Worker:
    def __init__(self) -> None:
        # A fixed hash seed gives a bot's sets one order in every process. The jobs already fill the cores.
        defaults = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
        fixed = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), _WORKER_MARK: "1"}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=defaults | os.environ | fixed,
            # Ctrl-C is for the parent alone to answer.
            start_new_session=True,
        )

    def send(self, request: Match | range) -> None:
        # If it has died, `receive` says so.
        with suppress(OSError):
            _write(self._process.stdin, request)

    def receive(self, task: str) -> Any:
        try:
            answer = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise BotError(f"a bot's process ended with status {self._process.wait()} while {task}") from None
        if isinstance(answer, LudoError):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()


@contextmanager
def worker_play(match: Match, jobs: int) -> Iterator[Callable[[range], Played]]:
    """A function that up to `jobs` threads may call at once, each to have games played by a worker."""
    if _WORKER_MARK in os.environ:
        # A file that starts a match with its own bot as it loads would start workers without end.
        raise SetupError("a bot's file may start a match only under `if __name__ == '__main__':`")
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()

    def play(numbers: range) -> Played:
        worker = idle.get()
        try:
            worker.send(numbers)
            played: Played = worker.receive(f"playing game {numbers.start + 1} or one soon after it")
            return played
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        workers = []
        for _ in range(jobs):
            workers.append(_Worker())
            stack.callback(workers[-1].stop)
        for worker in workers:
            worker.send(match)
        for worker in workers:
            worker.receive("loading the bots")
            idle.put(worker)
        yield play


def _write(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    """Ends the process once its parent is gone, even if a bot is stuck in a loop."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def serve() -> None:
    """The life of a worker: take a match, then play each stretch of it that is asked for."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move out of the bots' way: what they print goes to standard error, and they read nothing.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    while True:
        request = requests.get()
        try:
            if isinstance(request, Match):
                play = PlainPlay(request)
                _write(outgoing, None)
            else:
                _write(outgoing, play(request))
        except LudoError as error:
            _write(outgoing, error)
