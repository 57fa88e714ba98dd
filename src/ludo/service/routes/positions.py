"""The routes of the analysis board, which asks about positions that belong to no game."""

from dataclasses import dataclass, replace

from ludo.core.boards.board import YARD
from ludo.core.color import COLORS, seat_players
from ludo.core.engine.state import FACES, SIX
from ludo.core.errors import LudoError
from ludo.core.game import Game, state_of
from ludo.core.loading import before_roll, starting_state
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
        position = _fitted(position, rules)
    try:
        game = Game.from_position(str(before_roll(position)), rules)
    except LudoError as error:
        return _impossible(position, rules, error)
    # Placing the last pawn home ends the game, whatever roll had been chosen.
    die, faces = (None, []) if game.is_over else (position.die, [*range(1, FACES + 1)])
    rolled, shown = _rolled(game, die), _with_roll(game, die) if die else game.position
    return {
        **_setup_view(shown, rules),
        "problem": None,
        # A roll with no move is shown before the turn passes.
        "board": board_view(rolled if rolled.die else game),
        "before_roll": str(game.position),
        "rolls": [str(_with_roll(game, face)) for face in faces],
        "steps": _steps(game, die),
    }


@routes.add("POST", "internal/chances", is_slow=True)
async def chances(request: Request) -> object:
    body = request.read(PositionBody)
    return await ask_coach(request, analyses.chances, Game.from_position(body.position, body.rules))


def _rolled(game: Game, die: int | None) -> Game:
    rolled = game.copy()
    if die:
        rolled.roll(die)
    return rolled


def _with_roll(game: Game, die: int) -> Position:
    """The notation has no die that lacks a move, but this board's addresses do."""
    rolled, before = _rolled(game, die), game.position
    if rolled.die:
        return rolled.position
    return replace(before, die=die, extra=False, sixes=before.sixes + 1 if before.sixes and die == SIX else 0)


def _steps(game: Game, die: int | None) -> list[analyses.Json]:
    """Each way on, as a replay's step: a move, a roll that is lost, or declining an extra roll."""
    rolled = _rolled(game, die)
    entry: analyses.Json = {"color": game.turn, "die": die, "move": None, "obstacles": []}
    if die and not rolled.die:
        return [
            {**entry, "obstacles": obstacles_view(state_of(game), die, rolled), "board": board_view(rolled)}
        ]
    steps: list[analyses.Json] = []
    for move in ["pass"] if rolled.may_decline else rolled.legal_moves:
        after = rolled.copy()
        steps.append({**entry, "move": move_view(rolled, after.play(move)), "board": board_view(after)})
    return steps


def _impossible(position: Position, rules: Rules, error: LudoError) -> analyses.Json:
    nothing: analyses.Json = {"board": None, "before_roll": None, "rolls": [], "steps": []}
    return {**_setup_view(_fitted(position, rules), rules), "problem": refusal_view(error), **nothing}


def _setup_view(position: Position, rules: Rules) -> analyses.Json:
    return {
        "rule_set": rules_view(rules, position.pawns),
        "position": str(position),
        "setup": {"pawns": position.pawns, "turn": position.turn, "die": position.die},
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
    """With only the colours, pawns and steps that the rules have, and no counters. It may be impossible."""
    switches = switches_of(rules, position.pawns)
    board, waiting = switches.board, (YARD,) * switches.pawns
    pawns = {
        color: tuple(min(step, board.finish) for step in (*waiting, *steps)[-switches.pawns :])
        for color, steps in position.pawns.items()
        if color in COLORS[: board.seats]
    }
    if len(pawns) < 2:
        return _start(rules)
    turn = position.turn if position.turn in pawns else next(iter(pawns))
    return Position(tuple(pawns.items()), turn, position.die)
