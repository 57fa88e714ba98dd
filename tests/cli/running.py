import io
import os
import signal
import subprocess
import sys
from unittest import mock

from ludo.arena.importing import homes
from ludo.cli.app import main


def command_line(*arguments, before=""):
    """`before` is code that runs first, to shorten a wait."""
    start = ["-c", f"{before}; from ludo.cli.app import main; main()"] if before else ["-m", "ludo"]
    return [sys.executable, *start, *map(str, arguments)]


def ludo_process(*arguments, stdin="", before="", **environment):
    """Run the command as a user would: for a test of what a new process loads, inherits or leaves behind."""
    return subprocess.run(
        command_line(*arguments, before=before),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )


def ludo(*arguments, stdin="", **environment):
    """The same in this process, which saves the time that one takes to start."""
    if arguments[:1] == ("serve",):  # It takes over the process's signals and logging.
        return ludo_process(*arguments, stdin=stdin, **environment)
    command, on_sigterm = ["ludo", *map(str, arguments)], signal.getsignal(signal.SIGTERM)
    typed, output, errors = (
        io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8") for text in (stdin, "", "")
    )
    with (
        mock.patch.dict(os.environ, environment),
        mock.patch.multiple(sys, argv=command, stdin=typed, stdout=output, stderr=errors),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        finally:
            homes.forget()
            signal.signal(signal.SIGTERM, on_sigterm)
    output.seek(0)
    errors.seek(0)
    return subprocess.CompletedProcess(command, status, output.read(), errors.read())


def assert_refused(result, cause):
    assert result.returncode != 0
    assert result.stderr.count("\n") == 1
    assert cause in result.stderr
