"""`ludo rules`"""

from collections.abc import Iterator
from typing import Annotated

import typer
from rich.text import Text

from ludo.cli.console import print_wrapped
from ludo.cli.rulebook import paragraphs, rules_words
from ludo.core.boards import CROSS
from ludo.core.color import COLORS, seat_players
from ludo.core.rules import ALLOWED_WITH, JOINED_SWITCHES, PRESETS, VALUES, Rules, board_for, check_players
from ludo.core.text import listed


def _checked_players(count: int | None) -> int | None:
    if count is not None and not 2 <= count <= len(COLORS):
        raise typer.BadParameter(f"Ludo is for two to six players, not {count}")
    return count


PlayerCount = Annotated[
    int | None,
    typer.Option(metavar="N", callback=_checked_players, help="How many play, bots included: 2 to 6."),
]


def rules(
    rules: Annotated[
        str | None,
        typer.Argument(metavar="RULES", help="A preset and switches, as in stars,third_six=plays."),
    ] = None,
    players: PlayerCount = None,
) -> None:
    """Show the rules in words. With no RULES: the classic ones, and every preset and switch."""
    chosen, colors = Rules(rules or "classic"), seat_players(players or CROSS.seats)
    check_players(chosen, colors)
    board = board_for(chosen, colors)
    lines = [f"Rules: {rules_words(chosen)}"]
    for paragraph in paragraphs(chosen, board):
        lines += ["", paragraph]
    if board is CROSS and not players:
        lines += ["", "More than four play on a cross with six arms. For its rules, add --players 6."]
    print_wrapped(map(Text, lines if rules else [*lines, "", *_choices()]))


def _choices() -> Iterator[str]:
    yield "Presets, and what they change:"
    for preset, values in PRESETS.items():
        changes = [f"{name}={value}" for name, value in values.items() if value != PRESETS["classic"][name]]
        yield f"  {preset}"
        yield f"    {', '.join(changes) or 'nothing'}"
    yield ""
    yield "Switches, the default first:"
    for name, choices in VALUES.items():
        yield f"  {name:<18}{', '.join(choices)}{' (join several with +)' if name in JOINED_SWITCHES else ''}"
    yield ""
    yield "Some switches need others:"
    for rule, allowed in ALLOWED_WITH.items():
        yield f"  {rule}"
        yield f"    {'; '.join(f'{name}={listed(values)}' for name, values in allowed.items())}"
    yield ""
    yield "To read others: ludo rules stars,third_six=plays"
    yield "To play them:   ludo play --rules stars,third_six=plays"
