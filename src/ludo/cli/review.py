"""`ludo review`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from ludo.cli.console import AsJson, colored, console, print_json
from ludo.cli.files import RecordFile, read_game
from ludo.cli.hint import APPROXIMATE
from ludo.cli.terminal.narration import player, result
from ludo.core.game import Game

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
) -> None:
    """Show where a game was won or lost: each player's luck, and the costliest mistakes."""
    game = read_game(file)

    from ludo import coach

    found = coach.review(game)
    if as_json:
        print_json(found.as_json())
        return
    out = console()
    sections = [
        [result(game)],
        list(_chart(found, _ASCII_BARS if out.options.ascii_only else _BARS)),
        [
            Text("Luck and mistakes, in points. A point is one more win in 100 games."),
            *(player(game, color) + _summary(summary) for color, summary in found.players.items()),
        ],
        [Text("The costliest mistakes:" if found.costliest else "Nobody made a costly mistake.")],
        *(list(_mistake(game, decision)) for decision in found.costliest),
        *([[Text(APPROXIMATE)]] if found.approximate else []),
    ]
    out.print(Text("\n\n").join(Text("\n").join(lines) for lines in sections), soft_wrap=True)


def _chart(found: "Review", bars: str) -> Iterator[Text]:
    last = len(found.chances) - 1
    columns = min(last + 1, _CHART_COLUMNS)
    moments = [found.chances[column * last // max(columns - 1, 1)] for column in range(columns)]
    yield Text("Chances of winning, from start to end:")
    for color in found.players:
        line = "".join(bars[min(int(moment[color] * len(bars)), len(bars) - 1)] for moment in moments)
        yield colored(color, f"{color:<7}{line}") + f" {moments[-1][color]:4.0%}"


def _summary(summary: "PlayerReview") -> str:
    from ludo.coach.reviews import luck_verdict

    verdict = _VERDICTS[luck_verdict(summary.luck)]
    dice = f"the dice {'gave' if summary.luck >= 0 else 'took'} {_points(abs(summary.luck))}"
    choices = sum(summary.grades.values())
    if not choices:
        return f" was {verdict}: {dice}.\n  No move was a choice."
    best = f"Best move in {summary.grades['best']} of {choices} choices"
    return f" was {verdict}: {dice}.\n  {best}; mistakes cost {_points(summary.cost)}."


def _mistake(game: Game, decision: "Decision") -> Iterator[Text]:
    yield player(game, decision.color) + f" lost {_points(decision.loss)} ({decision.grade}) at"
    yield Text(f"  {decision.position}")
    yield Text(f"  Played {_option(decision.played)}")
    yield Text(f"  Better {_option(decision.best)}" if decision.best else "  Better to take the extra roll")


def _option(option: "RankedMove") -> str:
    return f"{option.move} ({option.chance:.1%}): {'; '.join(map(str, option.reasons))}"


def _points(chance: float) -> str:
    return f"{100 * chance:.1f} points"
