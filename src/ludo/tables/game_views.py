"""A game as the page draws it. The page holds no rules, so each path and reason is spelt out."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from ludo.core.boards.cross import squares_in
from ludo.core.color import SEAT, Color
from ludo.core.engine.moves import are_rivals
from ludo.core.explain import blockades_of, captured_pawns, obstacles_to, path_of
from ludo.core.figures import figures_of
from ludo.core.game import Game, record_of, replay, state_of
from ludo.core.move import Move
from ludo.core.records.record import Record, write_record
from ludo.core.rules import Rules, switches_of

Json = dict[str, Any]


def rules_shape(rules: Rules) -> Json:
    safe_squares = squares_in(switches_of(rules).safe_squares)
    return {"rules": str(rules), "switches": rules.switches, "safe_squares": safe_squares}


def board_shape(game: Game) -> Json:
    position = game.position
    blockades = blockades_of(state_of(game), switches_of(game.rules))
    return {
        "pawns": position.pawns,
        "position": str(position),
        "turn": game.turn,
        "phase": "over" if game.is_over else "move" if game.die else "roll",
        "die": game.die,
        "moves": [move_shape(game, move) for move in game.legal_moves],
        "may_decline": game.may_decline,
        "blockades": [pawn._asdict() for pawn in blockades],
        "winner": game.winner,
        "winners": _winners(game),
        "places": game.places,
    }


def move_shape(game: Game, move: Move) -> Json:
    """A move that is legal in `game`."""
    switches = switches_of(game.rules)
    captures = captured_pawns(state_of(game), switches, move.end) if move.captures else []
    return {
        "text": str(move),
        "start": move.start,
        "end": move.end,
        "path": path_of(switches, move, game.die or 0),
        "captures": [pawn._asdict() for pawn in captures],
    }


def obstacles_shape(state_before: list[int], die: int, game: Game) -> list[Json]:
    """Why the roll that led to `game` had no legal move; empty if it has one."""
    obstacles = [] if game.die else obstacles_to(state_before, switches_of(game.rules), die)
    return [obstacle._asdict() for obstacle in obstacles]


def opening_shape(record: Record) -> list[Json]:
    return [roll._asdict() for roll in record.opening]


def entry_shapes(record: Record) -> Iterator[tuple[Json, Game]]:
    """Each line of a legal record, with the game after it. The one game is advanced in place."""
    game = replay(replace(record, entries=()))
    for color, die, move in record.entries:
        shape: Json = {"color": color, "die": die, "move": None, "obstacles": []}
        if die is not None:
            before = state_of(game)
            game.roll(die)
            shape["obstacles"] = obstacles_shape(before, die, game)
        if move is not None:
            shape["move"] = move_shape(game, move)
            game.play(move)
        yield shape, game


def replay_shape(record: Record) -> Json:
    end = replay(record)
    record = record_of(end)  # its moves now know what they captured
    return {
        "record": write_record(record),
        "players": record.players,
        "names": record.names,
        "bots": record.bots,
        **rules_shape(record.rules),
        "opening": opening_shape(record),
        "start": board_shape(replay(replace(record, entries=()))),
        "steps": [{**entry, "board": board_shape(game)} for entry, game in entry_shapes(record)],
        "is_over": end.is_over,
        "undos": record.undos,
        "figures": {color: asdict(figures) for color, figures in figures_of(end).items()},
    }


def _winners(game: Game) -> list[Color]:
    winner = game.winner
    if winner is None:
        return []
    switches = switches_of(game.rules)
    return [color for color in game.players if not are_rivals(switches, SEAT[winner], SEAT[color])]
