"""How well the strong bots play, and how far the coach's figures can be trusted.

The published figures use --games 40000. Intervals are 95%. Figures with no % are points: chances times 100.
"""

import time
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated

import numba
import numpy as np
import typer

from ludo import Game, Move, Rules, arena, bots, coach
from ludo.bots.search.compiled import choose_compiled, thread_workspace
from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import EXPERT_DEPTH, HARD_DEPTH, judge
from ludo.bots.strong import chances_by_choice
from ludo.bots.warming import compile_now
from ludo.coach.chances import chances_at
from ludo.coach.reviews import luck_of
from ludo.core.boards.board import MOST_SEATS, YARD
from ludo.core.color import COLORS
from ludo.core.engine.dice import draw, seeded_die
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, HELD, RACING, STATE_SIZE, TURN, Switches, set_up
from ludo.core.engine.turns import apply_choice, apply_roll, has_won
from ludo.core.rules import switches_of

Z = 1.96
AHEAD = 0.6
OPPOSITE, THREE, FOUR, SIX = 0b0101, 0b0111, 0b1111, 0b111111


def runner(game: Game) -> Move:
    """A rule of thumb that beats `medium`: capture, else enter, else move the pawn furthest on."""
    return max(game.legal_moves, key=lambda move: (bool(move.captures), move.start == YARD, move.start))


class Part(StrEnum):
    CLASSIC = "classic"
    PRESETS = "presets"
    LADDER = "ladder"
    RUNNER = "runner"
    HOUSE = "house"
    BOARDS = "boards"
    MORE_RULES = "more-rules"
    CALIBRATION = "calibration"
    BOARD_CALIBRATION = "board-calibration"
    MORE_CALIBRATION = "more-calibration"
    TABLE = "table"
    REMAINDER = "remainder"


# The first bot's win rate is the figure. In teams the first and third are partners.
MATCHES = {
    Part.CLASSIC: [("classic", ["expert", "medium", "medium", "medium"]), ("classic", ["expert", "medium"])],
    Part.PRESETS: [
        ("stars", ["expert", "medium", "medium", "medium"]),
        ("stars", ["expert", "medium"]),
        ("quick", ["expert", "medium", "medium", "medium"]),
        ("quick", ["expert", "medium"]),
        ("teams", ["expert", "medium", "medium", "medium"]),
    ],
    Part.LADDER: [
        ("classic", ["easy", "random"]),
        ("classic", ["medium", "easy"]),
        ("classic", ["hard", "medium"]),
        ("classic", ["expert", "hard"]),
        ("classic", ["hard", "medium", "medium", "medium"]),
    ],
    Part.RUNNER: [("classic", ["hard", runner])],
    Part.HOUSE: [
        ("teams", ["hard", "medium", "hard", "medium"]),
        ("finish=bounce,entry_tries=3,blockades=off", ["hard", "medium"]),
        ("finish=ladder,may_pass=true", ["hard", "medium"]),
        ("pawns=3,pawns_to_win=1,safe_squares=starts,extra_roll_on=none", ["hard", "medium"]),
    ],
    Part.BOARDS: [
        ("german", ["expert", *["medium"] * 3]),
        ("danish", ["expert", *["medium"] * 3]),
        ("danish", ["expert", *["random"] * 3]),
        ("classic", ["expert", *["medium"] * 5]),
    ],
    Part.MORE_RULES: [(preset, ["expert", *["medium"] * 3]) for preset in ("nigerian", "master")],
}
# Rules, seats, and one roll in how many is sampled.
SELF_PLAY = [
    ("classic", OPPOSITE, 40),
    ("classic", THREE, 60),
    ("classic", FOUR, 80),
    ("stars", FOUR, 60),
    ("quick", FOUR, 30),
    ("teams", FOUR, 80),
]
BOARD_SELF_PLAY = [("german", FOUR, 120), ("danish", FOUR, 100), ("classic", SIX, 300)]
MORE_SELF_PLAY = [("nigerian", FOUR, 40), ("master", FOUR, 120)]
# A review costs as much as hundreds of games, so only one game is reviewed for this many asked for.
GAMES_PER_REVIEW = 1000

# The columns of a sample, after the state before its roll. WON is + seat.
GAME, FACE, CHOICE, GUESS, WON = range(STATE_SIZE, STATE_SIZE + 5)


@numba.njit
def self_play(switches, seats, workspace, depth, games, seed, every, when_ahead):
    """A row for one roll in `every`, or `when_ahead` in `every` once somebody is far ahead.

    GUESS is the network's own chance for the mover.
    """
    samples = [np.zeros(WON + MOST_SEATS) for _ in range(0)]
    state, chances = np.zeros(STATE_SIZE, np.int64), np.zeros(MOST_SEATS)
    index = 0
    for game in range(games):
        first = len(samples)
        set_up(state, switches, (1 << seats).sum(), seats[game % len(seats)])
        while state[RACING]:
            index += 2
            die = seeded_die(seed, index)
            drawn = draw(seed, index + 1, every)
            if state[HELD]:
                drawn = every  # The network judges only whole hands.
            if drawn < when_ahead:
                judge(state, switches, workspace, False, chances)
            is_sampled = drawn == 0 or (drawn < when_ahead and chances.max() > AHEAD)
            if is_sampled:
                samples.append(np.zeros(WON + MOST_SEATS))
                for column in range(STATE_SIZE):
                    samples[-1][column] = state[column]
                samples[-1][GAME], samples[-1][FACE], samples[-1][GUESS] = game, die, chances[state[TURN]]
            choices = apply_roll(state, switches, die)
            if choices:
                choice = choose_compiled(state, switches, choices, workspace, depth)
                apply_choice(state, switches, choice)
                if is_sampled:
                    samples[-1][CHOICE] = choice
                while state[DIE]:
                    choices = legal_choices(state, switches)
                    apply_choice(state, switches, choose_compiled(state, switches, choices, workspace, depth))
        for sample in samples[first:]:
            for seat in range(switches.board.seats):
                sample[WON + seat] = has_won(state, switches, seat)
    return samples


def seats_in(seated: int) -> np.ndarray:
    return np.array([seat for seat in range(MOST_SEATS) if seated >> seat & 1])


def switches_for(rules: str, seated: int) -> Switches:
    switches = switches_of(Rules(rules), [COLORS[seat] for seat in seats_in(seated)])
    compile_now(switches.board)
    return switches


def sample_games(
    rules: str, seated: int, games: int, seed: int, every: int, when_ahead: int = 1
) -> np.ndarray:
    switches = switches_for(rules, seated)
    return np.array(
        self_play(switches, seats_in(seated), thread_workspace(), HARD_DEPTH, games, seed, every, when_ahead)
    )


def states_of(samples: np.ndarray) -> list[list[int]]:
    return samples[:, :STATE_SIZE].astype(int).tolist()


def mean_and_margin(values: np.ndarray, games: np.ndarray) -> tuple[float, float]:
    """Values from one game are related, so the game is the unit."""
    scatter = np.bincount(games.astype(int), values - values.mean())
    return values.mean(), Z * np.sqrt((scatter**2).sum()) / len(values)


def in_points(mean: float, margin: float, digits: int) -> str:
    return f"{100 * mean:+.{digits}f} +/- {100 * margin:.{digits}f}"


def matches(part: Part, games: int, seed: int) -> Iterator[str]:
    for rules, entrants in MATCHES[part]:
        first, *others = arena.run(entrants, games, seed=seed, rules=rules, jobs=1).players
        low, high = first.ci95
        rivals = ", ".join(player.bot for player in others)
        yield f"{rules}: {first.bot} with {rivals}: {first.win_rate:.2%} ({low:.2%} to {high:.2%})"


def calibration(tables: list[tuple[str, int, int]], when_ahead: int, games: int, seed: int) -> Iterator[str]:
    """The coach's own figures, on positions from games of `hard` against itself."""
    for rules, seated, every in tables:
        switches, seats = switches_for(rules, seated), seats_in(seated)
        samples = sample_games(rules, seated, games, seed, every, when_ahead)
        states = states_of(samples)
        chances = np.array([chances_at(state, switches, EXPERT_DEPTH) for state in states])[:, seats]
        misses = (samples[:, WON + seats] - chances).ravel()
        tenths, numbers = np.minimum(chances.ravel() * 10, 9).astype(int), samples[:, GAME].repeat(len(seats))
        gaps = [
            mean_and_margin(misses[tenths == tenth], numbers[tenths == tenth]) for tenth in np.unique(tenths)
        ]
        yield f"{rules}, {len(seats)} players, {len(samples):,} positions"
        yield "  outcome less prediction by tenth: " + " ".join(f"{100 * gap:+.1f}" for gap, _ in gaps)
        yield f"  worst: {in_points(*max(gaps, key=lambda gap: abs(gap[0])), 1)}"
        rolls = samples[:: max(len(samples) // games, 1)]
        luck = [
            luck_of(state, switches, int(die))[state[TURN]]
            for state, die in zip(states_of(rolls), rolls[:, FACE], strict=True)
        ]
        mean_luck = mean_and_margin(np.array(luck), rolls[:, GAME])
        yield f"  mean luck of {len(luck):,} rolls: {in_points(*mean_luck, 3)}"


def against_table(games: int, seed: int) -> Iterator[str]:
    """What `hard` loses in the positions whose true chances are known."""
    for rules, every in (("pawns=2", 40), ("classic", 40)):
        switches = switches_for(rules, OPPOSITE)
        samples = sample_games(rules, OPPOSITE, games, seed, every)
        errors, losses = [], []
        for state, sample in zip(states_of(samples), samples, strict=True):
            if not is_solved(state, switches):
                continue
            mover = state[TURN]
            errors.append(abs(sample[GUESS] - chances_at(state, switches, 0)[mover]))
            choices = apply_roll(state, switches, int(sample[FACE]))
            if choices.bit_count() > 1:
                options = chances_by_choice(state, switches, choices, 0)
                best = max(chances[mover] for chances in options.values())
                losses.append((best - options[int(sample[CHOICE])][mover], sample[GAME]))
        loss, numbers = np.array(losses).T
        mean_loss = in_points(*mean_and_margin(loss, numbers), 4)
        yield f"{rules}: mean loss of {len(loss):,} decisions: {mean_loss}"
        yield f"  perfect in {(loss == 0).mean():.1%}; mean error in chance {100 * np.mean(errors):.2f}"


def remainders(games: int, seed: int) -> Iterator[str]:
    """What the review's other lines leave unexplained, in games of `medium` against itself."""
    bot = bots.get("medium")
    for rules, seated, _ in SELF_PLAY:
        sizes = []
        reviews = max(games // GAMES_PER_REVIEW, 1)
        for number in range(reviews):
            game = Game(seated.bit_count(), rules, seed + number)
            while not game.is_over:
                game.roll()
                while game.legal_moves:
                    game.play(bot.choose(game))
            sizes += (abs(player.points["remainder"]) for player in coach.review(game).players.values())
        size = f"median {np.median(sizes):.0f}, at most {max(sizes)}"
        yield f"{rules}, {seated.bit_count()} players, {reviews} games: {size}"


MEASURES = {
    Part.CALIBRATION: partial(calibration, SELF_PLAY, 1),
    # High chances are rare and brief on these boards, so they are sampled more often.
    Part.BOARD_CALIBRATION: partial(calibration, BOARD_SELF_PLAY, 12),
    Part.MORE_CALIBRATION: partial(calibration, MORE_SELF_PLAY, 3),
    Part.TABLE: against_table,
    Part.REMAINDER: remainders,
}


def main(
    parts: Annotated[list[Part] | None, typer.Argument(show_default="all")] = None,
    games: Annotated[int, typer.Option(min=100, help="For each figure.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 60_001,
) -> None:
    for part in parts or Part:
        print(f"{part}: {games:,} games a figure, seed {seed}")
        began = time.monotonic()
        lines = matches(part, games, seed) if part in MATCHES else MEASURES[part](games, seed)
        for line in lines:
            print(f"  {line}", flush=True)
        print(f"  ({time.monotonic() - began:.0f} s)")


if __name__ == "__main__":
    typer.run(main)
