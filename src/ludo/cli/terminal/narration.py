"""A game in words: its players, its opening, each move and its result."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ludo.cli.console import colored
from ludo.core.boards.board import GAP_STEP, START, YARD, Board, is_home
from ludo.core.color import Color
from ludo.core.engine.state import TWO_DICE
from ludo.core.explain import (
    Obstacle,
    Path,
    choice_of,
    duty_of,
    lost_after,
    obstacles_to,
    path_of,
    reason_of,
    spares_rival,
)
from ludo.core.game import (
    Game,
    line_awaits_move,
    places_of,
    record_of,
    resignations_of,
    side_colors,
    state_of,
    switches_in,
    winners_of,
)
from ludo.core.move import Move, matching_move
from ludo.core.opening import first_player, rounds_of
from ludo.core.position import shut_ramps
from ludo.core.text import listed

_CUT = "..."

_DUTIES = {
    "clear_start": "the start must be cleared",
    "enter": "a pawn must come out",
    "capture": "a player who can capture must",
}


def player(game: Game, color: Color, width: int | None = None) -> Text:
    """The colour always shows, even if the name is cut to `width`: it tells apart players of one name."""
    record = record_of(game)
    bot = record.bots.get(color)
    name = record.names.get(color) or (bot and f"{bot} bot")
    if name and width and cell_len(name) > width:
        name = set_cell_size(name, width - len(_CUT)).rstrip() + _CUT
    return colored(color, f"{name} ({color})" if name else None)


def undo_words(move: str, rolls: int) -> str:
    """What follows the player's name."""
    if not rolls:
        return f' takes back "{move}".'
    since = "the roll" if rolls == 1 else f"the {rolls} rolls"
    return f' takes back "{move}" and {since} since. The dice will fall as they did.'


def opening_lines(game: Game) -> list[Text]:
    record = record_of(game)
    if not record.opening:
        return []
    rounds = rounds_of(record.players, record.opening)
    lines = [
        Text(f"{'Tie, so again' if again else 'Opening roll'}: ") + ", ".join(f"{c} {d}" for c, d in rolls)
        for again, rolls in enumerate(rounds)
    ]
    return [*lines, player(game, first_player(rounds)) + " begins."]


def resignation_words(game: Game, color: Color) -> str:
    """What follows the player's name."""
    partners = side_colors(game, color)[1:]
    return f" resigns, for {partners[0]} too." if partners else " resigns."


def result(game: Game) -> Text:
    if game.is_over:
        names = [player(game, color) for color in winners_of(game)]
        line = Text(" and ").join(names) + (" win!" if len(names) > 1 else " wins!")
        if len(game.places) > 1:
            line += f" Places: {', '.join(game.places)}."
    else:
        line = player(game, game.turn) + _awaited(game)
    places = places_of(game)
    resigners = [
        f"{' and '.join(side_colors(game, each.color))} (place {places[each.color]})"
        for each in resignations_of(game)
    ]
    return line + f" Resigned: {', '.join(resigners)}." if resigners else line


def _awaited(game: Game) -> str:
    if game.hand:
        return f" has {'' if game.hand[1:] else 'a '}{dice_words(game.hand)} to play{for_whom(game)}."
    holds = f" holds {dice_words(game.held)}, and" if game.held else ""
    return f"{holds} is to roll{for_whom(game)}."


def dice_words(dice: Iterable[int]) -> str:
    return listed(dice, "and")


def for_whom(game: Game) -> str:
    """Empty, unless a finished player moves their partner's pawns."""
    return "" if game.mover == game.turn else f" for {game.mover}"


def roll_words(game: Game, die: int) -> str:
    """What follows the player's name, for a roll with no move, which `game` has yet to take."""
    after, switches = game.copy(), switches_in(game)
    after.roll(die)
    has_two_dice, dice = switches.hand == TWO_DICE, sorted([*game.held, die], reverse=True)
    rolls = f" rolls {dice_words(dice) if has_two_dice else die}{for_whom(game)}"
    if after.held:
        return f"{rolls}, {'the first of two dice' if has_two_dice else 'and holds it'}."
    if after.hand:
        return f"{rolls}."
    obstacles = obstacles_to(state_of(game), switches, die)
    held = f" for {dice_words(dice)}" if game.held and not has_two_dice else ""
    return f"{rolls}: no move{held}. {_sentence(obstacles)}"


def play_words(game: Game, move: Move) -> str:
    """What follows the player's name, for a move that `game` has yet to take, and for its roll."""
    if not game.hand:
        return " declines the extra roll."
    state, switches, move = state_of(game), switches_in(game), _legal(game, move)
    words = f"{_lead(game, move)}: {', '.join(_effects(game, move))}"
    if duty := duty_of(state, switches):
        words += f" (forced: {_DUTIES[duty]})"
    elif move.is_pass and len(game.legal_moves) == 1:
        words += " (forced: a side that has resigned never finishes)"
    elif move.end == YARD and len(game.legal_moves) == 1:
        words += " (forced: there is no other move)"
    choice = choice_of(state, move)
    sentences = [f"{words}."]
    if spares_rival(state, switches, choice):
        sentences.append("No other pawn could play a die that is left.")
    if move.captures and game.mover in shut_ramps(game.position):
        sentences.append(f"{game.mover.capitalize()}'s ramp opens.")
    lost, obstacles = lost_after(state, switches, choice)
    if lost:
        sentences += [f"The {dice_words(lost)} {'are' if lost[1:] else 'is'} lost.", _sentence(obstacles)]
    elif len(game.hand) > 1 and not move.is_pass and not game.after(move).hand:
        sentences.append(f"{game.mover.capitalize()} has finished, so no other die is played.")
    return " ".join(filter(None, sentences))


def move_words(game: Game, move: Move) -> str:
    """A move that is legal in `game`, as a choice."""
    state, move = state_of(game), _legal(game, move)
    lost, _ = lost_after(state, switches_in(game), choice_of(state, move))
    words = ", ".join([*_effects(game, move), *([f"losing the {dice_words(lost)}"] if lost else [])])
    return f"die {move.named_die}: {words}" if move.named_die else words


def _legal(game: Game, move: Move) -> Move:
    """A move that was read from a record does not know its captures, and may not know its die."""
    return matching_move(game.legal_moves, move) or move


def _lead(game: Game, move: Move) -> str:
    hand, plays = game.hand, "" if move.is_pass else f"plays the {move.die}"
    if not line_awaits_move(game):
        return f" {plays or f'has {dice_words(hand)} left'}{for_whom(game)}"
    # Banked sixes have been told as they fell.
    rolled = hand if switches_in(game).hand == TWO_DICE else hand[-1:]
    return f" rolls {dice_words(rolled)}{for_whom(game)}{f', and {plays}' if plays and hand[1:] else ''}"


def _sentence(obstacles: list[Obstacle]) -> str:
    why = reason_of(obstacles)
    return why and f"{why[0].upper()}{why[1:]}."


def _effects(game: Game, move: Move) -> Iterator[str]:
    if move.is_pass:
        yield "pass"
        return
    state, switches = state_of(game), switches_in(game)
    yield from _stages(switches.board, move, path_of(state, switches, move))
    if spares_rival(state, switches, choice_of(state, move)):
        yield "no capture"


def _stages(board: Board, move: Move, path: Path) -> Iterator[str]:
    landing = path.hops[-1]
    yield "enter a pawn" if move.start == YARD else f"{move.start} to {_place(board, landing)}"
    if board.finish in path.hops[:-1]:
        yield "on the bounce"
    if GAP_STEP in path.hops:
        yield "past the shut ramp"
    if path.jump:
        yield f"star jump to {_place(board, path.jump)}"
    if victims := Counter(move.captures):
        yield "taking " + listed((color if n == 1 else f"{n} {color}" for color, n in victims.items()), "and")
    if path.is_carried:
        yield "on to the finish"
    if guard := path.guard:
        is_on_globe = board.globes >> (path.jump or landing) & 1 or guard.step == START
        by = f"{guard.color} on a globe" if is_on_globe else f"{guard.color}'s pair"
        yield f"sent back to the yard by {by}"


def _place(board: Board, step: int) -> str:
    if not is_home(board, step):
        return str(step)
    return "the finish" if board.goal == board.finish else f"{step} in the goal row"
