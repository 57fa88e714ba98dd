"""`ludo clubs`: the clubs in the server's database."""

from typing import TYPE_CHECKING, Annotated

import typer

from ludo.cli.console import printable
from ludo.cli.games import chosen_database
from ludo.cli.serve import Database, board_url

if TYPE_CHECKING:
    from ludo.server.administration import SavedClubs

ClubId = Annotated[str, typer.Argument(metavar="ID", help="A club's id, or just its first few characters.")]

clubs = typer.Typer(rich_markup_mode=None)


@clubs.callback(invoke_without_command=True)
def list_clubs(context: typer.Context, database: Database = None) -> None:
    """List the clubs, make a new link for one's organiser, or delete one."""
    context.obj = database
    if context.invoked_subcommand is not None:
        return
    listed, unreadable = _open(context, None).listed()
    for club, games in listed:
        print(f"{club.id}  members: {len(club.roll):<3}  games: {games:<5}  {printable(club.name)}")
    for club_id, error in unreadable.items():
        print(printable(f"{club_id}  {error}"))
    if listed:
        print("For an organiser's link: ludo clubs link ID")
    elif not unreadable:
        print("There are no clubs.")


@clubs.command()
def link(
    context: typer.Context,
    club_id: ClubId,
    public_url: Annotated[str | None, typer.Option(metavar="URL", help="The server's address.")] = None,
    database: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help="Shut out the organiser's devices.")] = False,
) -> None:
    """Print a link that makes any browser the club's organiser."""
    from ludo.server.addresses import parse_base_url

    base = board_url() if public_url is None else parse_base_url(public_url)
    saved = _open(context, database, to_change=True)
    club_id = saved.find(club_id)
    print(f"{base}/#/club/{club_id}/{saved.new_token(club_id, shuts_out=replace)}")


@clubs.command()
def delete(context: typer.Context, club_id: ClubId, database: Database = None) -> None:
    """Delete a club and its standings for good. Its games stay."""
    saved = _open(context, database, to_change=True)
    club_id = saved.find(club_id)
    saved.delete(club_id)
    print(f"Deleted {club_id}.")


def _open(context: typer.Context, database: str | None, *, to_change: bool = False) -> "SavedClubs":
    from ludo.server.administration import SavedClubs

    saved = SavedClubs(chosen_database(context, database), to_change=to_change)
    context.call_on_close(saved.close)
    return saved
