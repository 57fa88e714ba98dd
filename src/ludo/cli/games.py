"""`ludo games`: the games in the server's database."""

import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ludo.cli.files import read_game
from ludo.cli.serve import Database, board_url
from ludo.cli.terminal.saving import terminal_folder
from ludo.core.bot_names import bot_seat
from ludo.core.color import parse_color
from ludo.core.errors import LudoError

if TYPE_CHECKING:
    from ludo.server.administration import SavedGames
    from ludo.tables.table import Table

_LISTED_BY_DEFAULT = 20

GameId = Annotated[str, typer.Argument(metavar="ID", help="A game's id, or just its first few characters.")]

games = typer.Typer(rich_markup_mode=None)


@games.callback(invoke_without_command=True)
def list_games(
    context: typer.Context,
    database: Database = None,
    every: Annotated[
        bool, typer.Option("--all", help=f"List more than the last {_LISTED_BY_DEFAULT}.")
    ] = False,
) -> None:
    """List the saved games, make a link that resumes one, export one or delete one."""
    context.obj = database
    if context.invoked_subcommand is not None:
        return
    saved = _open(context, None)
    game_ids = saved.ids()
    shown = game_ids if every else game_ids[:_LISTED_BY_DEFAULT]
    for game_id in shown:
        try:
            print(_line(saved.table(game_id)))
        except LudoError as error:
            print(f"{game_id}  {error}")
    if len(shown) < len(game_ids):
        print(f"... and {len(game_ids) - len(shown)} older: add --all")
    if game_ids:
        print("To resume one in the browser: ludo games link ID")
    unfinished = list(_unfinished_terminal_games())
    if unfinished:
        print(
            "\nUnfinished in the terminal; resume one with 'ludo play --resume FILE':", *unfinished, sep="\n"
        )
    if not game_ids and not unfinished:
        print("There are no saved games.")


@games.command()
def link(
    context: typer.Context,
    game_id: GameId,
    color: Annotated[str | None, typer.Option(help="For this seat alone, not for the host's.")] = None,
    public_url: Annotated[str | None, typer.Option(metavar="URL", help="The server's address.")] = None,
    database: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help="Shut out earlier links and devices.")] = False,
) -> None:
    """Print a link that resumes a game in any browser. Earlier links still work, unless it replaces them."""
    from ludo.server.http.addresses import parse_base_url

    base = board_url() if public_url is None else parse_base_url(public_url)
    saved = _open(context, database)
    game_id = saved.find(game_id)
    token = saved.new_token(game_id, None if color is None else parse_color(color), shuts_out=replace)
    print(f"{base}/#/game/{game_id}/{token}")


@games.command()
def export(context: typer.Context, game_id: GameId, database: Database = None) -> None:
    """Print a game's record."""
    saved = _open(context, database)
    # As bytes, since a record is UTF-8 whatever the terminal is.
    sys.stdout.buffer.write(saved.record(saved.find(game_id)).encode("utf-8"))


@games.command()
def delete(context: typer.Context, game_id: GameId, database: Database = None) -> None:
    """Delete a game for good."""
    saved = _open(context, database)
    game_id = saved.find(game_id)
    saved.delete(game_id)
    print(f"Deleted {game_id}.")


def _open(context: typer.Context, database: str | None) -> "SavedGames":
    """--database may stand before or after the subcommand, and either outranks the environment."""
    from ludo.server.administration import SavedGames

    source = context.get_parameter_source("database")
    is_typed = database is not None and source is not None and source.name == "COMMANDLINE"
    saved = SavedGames(database if is_typed else context.obj)
    context.call_on_close(saved.close)
    return saved


def _unfinished_terminal_games() -> Iterator[str]:
    for path in sorted(terminal_folder().glob("*.ludo"), reverse=True):
        try:
            game = read_game(str(path))
        except LudoError as error:
            yield f"{path}  {error}"
        else:
            if not game.is_over:
                yield f"{path}  {game.turn} to play  {game.rules}"


def _line(table: "Table") -> str:
    game = table.game
    if table.ended:
        status = "ended"
    elif game is None:
        status = "waiting"
    else:
        status = f"{game.winner} won" if game.is_over else f"{game.turn} to play"
    players = ", ".join(
        f"{color}: {seat.name or (bot_seat(seat.bot) if seat.kind == 'bot' and seat.bot else seat.kind)}"
        for color, seat in table.seats.items()
    )
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.updated))
    return f"{table.id}  {when}  {status:<14}  {table.rules}  {players}"
