"""Write what the page knows of the rules before it has a game: the practice game, the puzzles, and how
long games take.

Run `python scripts/page_data.py` after changing the engine, a preset, the puzzles, the coach's reasons, or
how a move is shown to the page. To write only some, name them: lessons, puzzles, rolls.
"""

import json
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

import ludo
from ludo import bots, coach
from ludo.coach.hints import grade_of
from ludo.coach.outcomes import Outcome
from ludo.coach.puzzles import LEVELS, THEMES
from ludo.coach.reasons import reasons_for
from ludo.core.color import COLORS
from ludo.core.game import choices_of, state_of, switches_in
from ludo.core.rules import PRESETS
from ludo.tables.game_views import board_view, move_view, obstacles_view, rules_view

SCRIPTS = Path(__file__).parent.parent / "src" / "ludo" / "page" / "static" / "js"
LESSONS_FILE = SCRIPTS / "practice" / "lessons.js"
ROLLS_FILE = SCRIPTS / "home" / "rolls.js"
PUZZLES_FOLDER = SCRIPTS / "puzzles" / "data"
PUZZLES_IN_PACK = 24
GAMES = 200
# As the first screen seats them, so that two players sit opposite.
SEATING = ("red", "yellow", "green", "blue", *COLORS[4:])
_HEAD = "// Written by scripts/page_data.py from the engine. Do not edit.\n\n"


class Turn(NamedTuple):
    """A roll and the move to make with it. The rest are cues: the page's messages `practice.cue.*`."""

    die: int
    move: str | None = None
    before_roll: str | None = None
    before_move: str | None = None
    after_mistake: str | None = None


# Each lesson is a stretch of a legal game under the classic rules, in which the learner plays red.
LESSONS = {
    "enter": (
        "red:0,0,0,0 green:0,0,0,0 turn:red",
        [
            Turn(3, None, "enter_roll"),
            Turn(2, None, "enter_miss"),
            Turn(6, "0-1", "enter_miss", "enter_pick"),
            Turn(4, "1-5", "enter_again", "enter_move"),
        ],
    ),
    "capture": (
        "red:0,0,5,16 green:0,0,0,6 turn:red",
        [Turn(3, "16-19", "capture_roll", "capture_pick", "capture_wrong")],
    ),
    "blockade": (
        "red:0,0,18,22 green:0,0,0,6 turn:red",
        [
            Turn(4, "18-22", "blockade_roll", "blockade_pick", "blockade_wrong"),
            Turn(5, None, "blockade_made"),
        ],
    ),
    "finish": (
        "red:54,57,57,57 green:0,30,57,57 turn:red",
        [
            Turn(5, None, "finish_roll"),
            Turn(4, "30-34", "finish_miss"),
            Turn(3, "54-57", "finish_miss", "finish_pick"),
        ],
    ),
}


def turn_view(game: ludo.Game, turn: Turn) -> dict[str, object]:
    """Plays the turn. Every legal move comes with its outcome, since the learner may try any."""
    color, before = game.turn, state_of(game)
    game.roll(turn.die)
    rolled, outcomes = board_view(game), {}
    for move in game.legal_moves:
        trial = game.copy()
        trial.play(move)
        outcomes[str(move)] = board_view(trial)
    obstacles = obstacles_view(before, turn.die, game)
    if turn.move:
        game.play(turn.move)
    return {**turn._asdict(), "color": color, "rolled": rolled, "obstacles": obstacles, "outcomes": outcomes}


def lessons() -> list[dict[str, object]]:
    views: list[dict[str, object]] = []
    for name, (position, turns) in LESSONS.items():
        game = ludo.Game.from_position(position, "classic")
        views.append({"name": name, "start": board_view(game), "turns": [turn_view(game, t) for t in turns]})
    return views


def lessons_module() -> str:
    rows = "".join(f"  {json.dumps(lesson)},\n" for lesson in lessons())
    return f'{_HEAD}/** @type {{import("./screen.js").Lesson[]}} */\nexport const LESSONS = [\n{rows}];\n'


def player_counts(preset: str) -> list[int]:
    if PRESETS[preset]["teams"] == "true":
        return [4, 6]
    return [2, 3, 4, 5, 6] if PRESETS[preset]["board"] == "cross" else [2, 3, 4]


def mean_rolls(preset: str, players: int, seeds: range = range(GAMES)) -> int:
    """Of all the players together, in games between `medium` bots. Each of two dice is a roll."""
    bot, counts = bots.get("medium"), []
    for seed in seeds:
        game = ludo.Game(sorted(SEATING[:players], key=COLORS.index), rules=preset, seed=seed)
        while not game.is_over:
            game.play(bot.choose(game)) if game.legal_moves else game.roll()
        counts.append(sum(entry.die is not None for entry in game.history))
    return round(statistics.mean(counts))


def rolls_module() -> str:
    table = {name: {count: mean_rolls(name, count) for count in player_counts(name)} for name in PRESETS}
    rows = ",\n".join(f'  "{name}": {json.dumps(row)}' for name, row in table.items())
    about = "The mean rolls in a game, by preset and players. @type {Record<string, Record<string, number>>}"
    return f"{_HEAD}/** {about} */\nexport const ROLLS = {{\n{rows}\n}};\n"


def puzzle_view(puzzle: coach.Puzzle) -> dict[str, object]:
    """Its chances are its rollout's, so nothing here changes when a network does."""
    game = puzzle.game()
    board, choices = board_view(game), {str(move): choice for choice, move in choices_of(game).items()}
    outcomes = {
        text: Outcome(state_of(game), switches_in(game), (choice,)) for text, choice in choices.items()
    }
    can_decide = any(outcome.decides for outcome in outcomes.values())
    ranked = []
    for text, chance in puzzle.chances.items():
        trial, own = game.copy(), reasons_for(outcomes[text], can_decide)
        move, after = move_view(game, trial.play(text)), board_view(trial)
        drawbacks = [] if text == puzzle.best else coach.compare(game, text, puzzle.best)
        moved = {color: steps for color, steps in after["pawns"].items() if steps != board["pawns"][color]}
        ranked.append(
            {
                "move": move,
                "chance": chance,
                "grade": grade_of(puzzle.chances[puzzle.best] - chance, own),
                "reasons": [reason.as_json() for reason in own],
                "drawbacks": [drawback.as_json() for drawback in drawbacks],
                "after": {"pawns": moved, "blockades": after["blockades"]},
            }
        )
    drawn = {key: board[key] for key in ("position", "pawns", "turn", "die", "blockades")}
    return {"rules": rules_key(game), **drawn, "games": puzzle.games, "ranked": ranked}


def rules_key(game: ludo.Game) -> str:
    return f"{game.rules} {switches_in(game).board.name}"


def puzzle_files() -> dict[Path, str]:
    """An index, and packs that the page fetches one at a time."""
    puzzles = coach.puzzles()
    games = [puzzle.game() for puzzle in puzzles]
    index = {
        "levels": LEVELS,
        "themes": THEMES,
        "in_pack": PUZZLES_IN_PACK,
        "rule_sets": {rules_key(game): rules_view(game.rules, game.players) for game in games},
        "puzzles": [[puzzle.id, puzzle.level, *puzzle.themes] for puzzle in puzzles],
    }
    contents: dict[str, object] = {"index": index}
    for number, first in enumerate(range(0, len(puzzles), PUZZLES_IN_PACK)):
        contents[str(number)] = {
            each.id: puzzle_view(each) for each in puzzles[first : first + PUZZLES_IN_PACK]
        }
    return {
        PUZZLES_FOLDER / f"{name}.json": json.dumps(content, separators=(",", ":")) + "\n"
        for name, content in contents.items()
    }


WRITERS = {
    "lessons": lambda: {LESSONS_FILE: lessons_module()},
    "puzzles": puzzle_files,
    "rolls": lambda: {ROLLS_FILE: rolls_module()},
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - WRITERS.keys():
        sys.exit(f"there is no {unknown.pop()}: choose among {', '.join(WRITERS)}")
    for name in sys.argv[1:] or WRITERS:
        files = WRITERS[name]()
        if name == "puzzles":
            for outdated in set(PUZZLES_FOLDER.glob("*.json")) - files.keys():
                outdated.unlink()
        for path, text in files.items():
            path.write_text(text, encoding="utf-8", newline="\n")
