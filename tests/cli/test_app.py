import pytest
from typer.testing import CliRunner

from ludo import __version__
from ludo.cli.app import app
from tests.cli.running import assert_refused, ludo, ludo_process


def test_version():
    assert ludo_process("--version").stdout == f"Fair Ludo {__version__}\n"


def test_help_lists_the_commands():
    result = ludo("--help")
    assert result.returncode == 0
    assert {"play", "replay", "verify"} <= set(result.stdout.split())


@pytest.mark.parametrize("command", ["", "play", "play --resume", "serve", "games", "games delete", "rules"])
def test_h_is_short_for_help(command):
    short, long = (CliRunner().invoke(app, [*command.split(), flag]) for flag in ("-h", "--help"))
    assert (short.exit_code, short.output) == (0, long.output)
    assert "Usage:" in short.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "No such command 'dance'"),
        (["rules", "blockades=maybe"], "blockades cannot be 'maybe'"),
        (["replay"], "Missing argument"),
        (["replay", "no\x1b[2J\nfile"], "cannot read no [2J file"),
        (["replay", "."], "cannot read ."),
    ],
)
def test_an_error_is_one_clear_line(arguments, cause):
    assert_refused(ludo(*arguments), cause)


def test_an_error_is_the_status_of_the_process():
    assert_refused(ludo_process("replay", "."), "cannot read .")
