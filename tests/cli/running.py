import os
import subprocess
import sys


def ludo(*arguments, stdin="", **environment):
    """Run the command as a user would."""
    return subprocess.run(
        [sys.executable, "-m", "ludo", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )


def assert_refused(result, cause):
    assert result.returncode != 0
    assert result.stderr.count("\n") == 1
    assert cause in result.stderr
