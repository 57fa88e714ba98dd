"""The life of a worker process: take a match, then play whatever games of it are asked for."""

import importlib
import linecache
import mmap
import os
import pickle
import queue
import signal
import site
import sys
import sysconfig
import threading
from pathlib import Path
from typing import IO, Any

from ludo.arena.importing import homes
from ludo.arena.match import FaultError, Match, Stopwatch
from ludo.arena.plain import PlainPlay

_INSTALLED = (
    f"{Path(__file__).parent.parent}{os.sep}",
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
)


def write(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move out of the bots' way: what they print goes to standard error, and they read nothing.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with Path(sys.argv.pop()).open("r+b") as file:
        stopwatch = Stopwatch(mmap.mmap(file.fileno(), Stopwatch.SIZE))
    write(outgoing, None)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    # Cached bytecode would miss an edit of the same length, made within a second of the last.
    sys.dont_write_bytecode = True
    modules, path, folder = set(sys.modules), sys.path[:], Path.cwd()
    while True:
        request = requests.get()
        if isinstance(request, Match):
            _forget_users_code(modules, path)
            os.chdir(folder)
            play = PlainPlay(request, stopwatch)
        else:
            try:
                write(outgoing, play(*request))
            except FaultError as fault:
                write(outgoing, fault)


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    """Ends the process once its parent is gone, even if a bot is stuck in a loop."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _forget_users_code(own_modules: set[str], path: list[str]) -> None:
    """It may have been edited since the last match. Installed libraries stay loaded."""
    homes.forget()
    for name in set(sys.modules) - own_modules:
        file = getattr(getattr(sys.modules[name], "__spec__", None), "origin", None) or ""
        if file.endswith(".py") and not file.startswith(_INSTALLED):
            del sys.modules[name]
    sys.path[:] = path
    importlib.invalidate_caches()
    linecache.clearcache()
