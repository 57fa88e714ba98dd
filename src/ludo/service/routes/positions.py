"""The routes of the analysis board, which asks about positions that belong to no game."""

from dataclasses import dataclass, replace

from ludo.core.boards.board import GAP_STEP, YARD
from ludo.core.color import COLORS, seat_players
from ludo.core.engine.state import FACES, SIX, Switches
from ludo.core.errors import LudoError, PositionError
from ludo.core.game import Game, state_of, switches_in
from ludo.core.hands import Dice, throws
from ludo.core.loading import before_roll, check_hand, starting_state
from ludo.core.position import Position, parse_position, position_of
from ludo.core.rules import Rules, switches_of
from ludo.service import analyses
from ludo.service.routes.coach import ask_coach
from ludo.service.routes.routing import Request, Routes
from ludo.tables.game_views import board_view, move_view, obstacles_view, rules_view
from ludo.tables.refusals import refusal_view

routes = Routes()

# It has a choice of moves, and four players, whom all rules allow.
EXAMPLE = "red:0,9,22,36 green:0,0,6,15 yellow:0,0,7,20 blue:0,0,14,33 turn:red die:6"


@dataclass
class PositionBody:
    rules: str = "classic"
    position: str = EXAMPLE
    fit: bool = False  # The position was made for other rules, so the nearest one under these is meant.


@routes.add("POST", "internal/position")
async def read_position(request: Request) -> object:
    """Never a refusal: what is wrong comes as `problem`, beside a `setup` that can be drawn and mended."""
    body = request.read(PositionBody)
    rules = Rules()
    try:
        rules = Rules(body.rules)
        position = parse_position(body.position)
    except LudoError as error:
        return _impossible(_readable_or_start(body.position, rules), rules, error)
    if body.fit:
        is_example = body.position == EXAMPLE
        position = _opened_as_needed(
            _fitted(replace(position, other_dice=(3,)) if is_example else position, rules), rules
        )
    try:
        bare = Game.from_position(str(_without_dice(position, rules)), rules)
        game, dice = _to_roll(position, bare)
    except LudoError as error:
        return _impossible(position, rules, error)
    rolled = _rolled(game, dice)
    # A face is added to the dice that are held, and takes the place of any others.
    base, faces = game if game.held else bare, [] if game.is_over else range(1, FACES + 1)
    return {
        **_setup_view(_with_dice(game, dice), rules),
        "problem": None,
        # A roll with no move is shown before the turn passes.
        "board": board_view(rolled if rolled.die else game),
        "before_roll": str(bare.position),
        "rolls": [str(_with_dice(base, (face,))) for face in faces],
        "steps": _steps(game, dice),
    }


@routes.add("POST", "internal/chances", is_slow=True)
async def chances(request: Request) -> object:
    body = request.read(PositionBody)
    return await ask_coach(request, analyses.chances, Game.from_position(body.position, body.rules))


def _without_dice(position: Position, rules: Rules) -> Position:
    if not switches_of(rules, position.pawns).hand:
        position = before_roll(position)
    return replace(position, die=None, other_dice=(), held=(), again=False)


def _to_roll(position: Position, bare: Game) -> tuple[Game, Dice]:
    """The game, and the dice still to be rolled in it. A whole hand is rolled, as it may have no move."""
    if bare.is_over:  # Placing the last pawn home ends the game, whatever roll had been chosen.
        return bare, ()
    is_whole = position.hand in dict(throws(switches_in(bare)))
    if is_whole and not (position.held or position.again):
        return bare, position.hand
    return Game.from_position(str(position), bare.rules), ()


def _rolled(game: Game, dice: Dice) -> Game:
    rolled = game.copy()
    for die in dice:
        rolled.roll(die)
    return rolled


def _with_dice(game: Game, dice: Dice) -> Position:
    """The notation has no dice that lack a move, but this board's addresses do."""
    rolled, before = _rolled(game, dice), game.position
    if rolled.die or rolled.held or not dice:
        return rolled.position
    die, *others = sorted((*game.held, *dice), reverse=True)
    sixes = before.sixes + 1 if before.sixes and die == SIX else 0
    return replace(before, die=die, other_dice=tuple(others), held=(), extra=False, sixes=sixes)


def _steps(game: Game, dice: Dice) -> list[analyses.Json]:
    """Each way on, as a replay's step: a move, a roll that is lost, or declining an extra roll."""
    rolled = _rolled(game, dice)
    entry: analyses.Json = {"color": game.turn, "die": None, "move": None, "obstacles": []}
    if dice and not rolled.die:
        obstacles = obstacles_view(state_of(_rolled(game, dice[:-1])), dice[-1], rolled)
        return [{**entry, "die": dice[-1], "obstacles": obstacles, "board": board_view(rolled)}]
    steps: list[analyses.Json] = []
    for move in ["pass"] if rolled.may_decline else rolled.legal_moves:
        after = rolled.copy()
        played = after.play(move)
        shown = {
            "die": played.die or rolled.die,
            "move": move_view(rolled, played),
            "board": board_view(after),
        }
        steps.append(entry | shown)
    return steps


def _impossible(position: Position, rules: Rules, error: LudoError) -> analyses.Json:
    nothing: analyses.Json = {"board": None, "before_roll": None, "rolls": [], "steps": []}
    drawn = _fitted(_without_dice(position, rules) if error.reason == "die_has_no_move" else position, rules)
    return {**_setup_view(drawn, rules), "problem": refusal_view(error), **nothing}


def _setup_view(position: Position, rules: Rules) -> analyses.Json:
    names = ("pawns", "turn", "hand", "held", "again", "opened")
    return {
        "rule_set": rules_view(rules, position.pawns),
        "position": str(position),
        "setup": {name: getattr(position, name) for name in names},
    }


def _readable_or_start(text: str, rules: Rules) -> Position:
    try:
        return parse_position(text)
    except LudoError:
        return _start(rules)


def _start(rules: Rules) -> Position:
    """With four players, whom all rules allow."""
    players = seat_players(4)
    return position_of(starting_state(players, rules, players[0]), switches_of(rules, players))


def _fitted(position: Position, rules: Rules) -> Position:
    """With only the colours, pawns, steps and dice that the rules have. It may still be impossible."""
    switches = switches_of(rules, position.pawns)
    board, waiting = switches.board, (YARD,) * switches.pawns
    pawns = {
        color: tuple(sorted(_fitted_step(step, switches) for step in (*waiting, *steps)[-switches.pawns :]))
        for color, steps in position.pawns.items()
        if color in COLORS[: board.seats]
    }
    if len(pawns) < 2:
        return _start(rules)
    turn = position.turn if position.turn in pawns else next(iter(pawns))
    opened = tuple(color for color in position.opened if color in pawns and switches.shut_ramps)
    bare = Position(tuple(pawns.items()), turn, opened=opened)
    if not switches.hand:
        return replace(bare, die=position.die)
    fitted = replace(
        bare, die=position.die, other_dice=position.other_dice, held=position.held, again=position.again
    )
    try:
        check_hand(switches, fitted)
    except PositionError:
        return bare
    return fitted


def _fitted_step(step: int, switches: Switches) -> int:
    if step == GAP_STEP:
        return step if switches.shut_ramps else switches.board.lap_end
    return min(step, switches.board.finish)


def _opened_as_needed(position: Position, rules: Rules) -> Position:
    """A colour that has a pawn beyond the track must have captured."""
    switches = switches_of(rules, position.pawns)
    opened = [
        color
        for color, steps in position.pawns.items()
        if color in position.opened or any(switches.board.lap_end < step < GAP_STEP for step in steps)
    ]
    return replace(position, opened=tuple(opened)) if switches.shut_ramps else position
