"""`ludo review`"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from ludo.cli.console import AsJson, coach_progress, colored, console, print_json, print_wrapped
from ludo.cli.files import PLAYER_HELP, RecordFile, colors_of, not_playing, read_game
from ludo.cli.hint import percent
from ludo.cli.terminal.answers import approximate_note
from ludo.cli.terminal.narration import player, result
from ludo.cli.terminal.stepping import roll_numbers
from ludo.core.color import Color
from ludo.core.game import Game, record_of, switches_in
from ludo.english import english

if TYPE_CHECKING:
    from ludo.coach import Decision, PlayerReview, RankedMove, Review

_CHART_COLUMNS = 60
_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.:-=+*#"
_VERDICTS = {
    "very_unlucky": "very unlucky",
    "unlucky": "unlucky",
    "even": "neither lucky nor unlucky",
    "lucky": "lucky",
    "very_lucky": "very lucky",
}


def review(
    file: RecordFile,
    as_json: AsJson = False,
    who: Annotated[
        str | None, typer.Option("--player", metavar="WHO", help=f"This player alone. {PLAYER_HELP}")
    ] = None,
) -> None:
    """Show where a game was won or lost: each player's luck, and the costliest mistakes."""
    game = read_game(file)
    colors = game.players if who is None else colors_of(who, game)
    if who is not None and not colors:
        raise not_playing(who, game)
    found = _review_of(game, colors)
    if as_json:
        print_json(found.as_json())
        return
    sections = [
        [result(game)],
        _chart(found),
        _accounts(game, found),
        (line for color, summary in found.players.items() for line in _summary(game, color, summary)),
        [Text("The costliest mistakes:" if found.costliest else "No mistake was costly.")],
        *(_mistake(game, found, decision) for decision in found.costliest),
        *([[Text(approximate_note(game))]] if found.approximate else []),
    ]
    print_wrapped([line for section in sections for line in (Text(), *section)][1:])


def _review_of(game: Game, colors: list[Color]) -> "Review":
    from ludo.bots.warming import is_cold
    from ludo.coach.reviews import review_stepwise

    with coach_progress(len(game.history), "rolls", partial(is_cold, switches_in(game).board)) as advance:
        found = review_stepwise(game, advance)
    decisions = [decision for decision in found.decisions if decision.color in colors]
    return replace(found, decisions=decisions, players={color: found.players[color] for color in colors})


def _chart(found: "Review") -> Iterator[Text]:
    bars = _ASCII_BARS if console().options.ascii_only else _BARS
    last = len(found.chances) - 1
    columns = min(last + 1, _CHART_COLUMNS)
    moments = [found.chances[column * last // max(columns - 1, 1)] for column in range(columns)]
    yield Text("Chances of winning, from start to end:")
    for color, summary in found.players.items():
        line = "".join(bars[min(int(moment[color] * len(bars)), len(bars) - 1)] for moment in moments)
        yield colored(color, f"{color:<7}{line}") + f" {summary.points['result']:3}%"


def _accounts(game: Game, found: "Review") -> Iterator[Text]:
    accounts = [summary.points for summary in found.players.values()]
    labels = {line: english(f"review.line.{line}") for line in accounts[0]}
    if not game.winner:
        labels["result"] = "Chance now"
    width = max(map(len, labels.values()))
    yield Text("How it adds up, in points. A point is one more win in 100 games.")
    yield Text.assemble(" " * width, *(colored(color, f"{color:>8}") for color in found.players))
    for line in accounts[0]:
        is_change = line not in ("start", "result")
        amounts = (f"{points[line]:{'+' if is_change and points[line] else ''}8}" for points in accounts)
        yield Text(labels[line].ljust(width) + "".join(amounts))
    yield Text("The remainder is the coach's own error, and rounding.")


def _summary(game: Game, color: Color, summary: "PlayerReview") -> Iterator[Text]:
    from ludo.coach.reviews import luck_verdict

    yield player(game, color) + f" was {_VERDICTS[luck_verdict(summary.luck)]}."
    if choices := sum(summary.grades.values()):
        yield Text(f"  Best move in {summary.grades['best']} of {choices} choices.")
    else:
        yield Text("  No move was a choice.")


def _mistake(game: Game, found: "Review", decision: "Decision") -> Iterator[Text]:
    roll = roll_numbers(record_of(game))[decision.entry + 1]
    yield player(game, decision.color) + f" lost {_points(decision.loss)} ({decision.grade}) at roll {roll}:"
    yield from (Text(f"  {line}") for line in decision_lines(decision))
    if decision.entry in found.wasted:
        yield Text(f"  That wasted a lucky roll, which had given {_points(found.luck[decision.entry])}.")


def decision_lines(decision: "Decision") -> Iterator[str]:
    yield str(decision.position)
    yield f"Played {_option(decision.played)}"
    yield f"Better {_option(decision.best)}" if decision.best else "Better to take the extra roll"


def _option(option: "RankedMove") -> str:
    return f"{option.move} ({percent(option.chance)}): {option.why}"


def _points(chance: float) -> str:
    return f"{100 * chance:.1f} points"
