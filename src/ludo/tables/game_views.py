"""A game as the page draws it. The page holds no rules, so each path and reason is spelt out."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import cast

from ludo.core.boards.cross import FINISH, YARD, squares_in
from ludo.core.color import SEAT, Color
from ludo.core.engine.moves import are_rivals
from ludo.core.explain import Pawn, blockades_of, captured_pawns, obstacles_to, path_of
from ludo.core.figures import figures_of
from ludo.core.game import Game, record_of, replay, state_of
from ludo.core.move import Move
from ludo.core.records.proof import Proof
from ludo.core.records.record import Record, write_record
from ludo.core.records.spans import Spans
from ludo.core.rules import Rules, switches_of
from ludo.tables import protocol


def rules_view(rules: Rules) -> protocol.RuleSet:
    safe_squares = squares_in(switches_of(rules).safe_squares)
    return {"rules": str(rules), "switches": rules.switches, "safe_squares": safe_squares}


def board_view(game: Game) -> protocol.Board:
    position = game.position
    return {
        "pawns": position.pawns,
        "position": str(position),
        "turn": game.turn,
        "phase": "over" if game.is_over else "move" if game.die else "roll",
        "die": game.die,
        "moves": [move_view(game, move) for move in game.legal_moves],
        "may_decline": game.may_decline,
        "blockades": _spots(blockades_of(state_of(game), switches_of(game.rules))),
        "winner": game.winner,
        "winners": _winners(game),
        "places": game.places,
    }


def move_view(game: Game, move: Move) -> protocol.Move:
    """A move that is legal in `game`."""
    switches = switches_of(game.rules)
    view: protocol.Move = {
        "text": str(move),
        "start": move.start,
        "end": move.end,
        "path": path_of(switches, move, game.die or 0),
        "captures": _spots(captured_pawns(state_of(game), switches, move.end)) if move.captures else [],
    }
    in_play = set(game.position.pawns[game.turn]) - {YARD, FINISH}
    if move.start in in_play and len(in_play) > 1:
        is_front, is_rear = move.start == max(in_play), move.start == min(in_play)
        view["pawn"] = "front" if is_front else "rear" if is_rear else "middle"
    return view


def obstacles_view(state_before: list[int], die: int, game: Game) -> list[protocol.Obstacle]:
    """Why the roll that led to `game` had no legal move; empty if it has one."""
    obstacles = [] if game.die else obstacles_to(state_before, switches_of(game.rules), die)
    return [
        {"step": each.step, "reason": each.reason, "color": each.color, "needs": each.needs}
        for each in obstacles
    ]


def opening_view(record: Record) -> list[protocol.Throw]:
    return [{"color": color, "die": die} for color, die in record.opening]


def proof_views(proofs: Iterable[Proof]) -> list[protocol.Proof]:
    return [cast(protocol.Proof, asdict(proof)) for proof in proofs]


def span_views(spans: Spans) -> list[protocol.Span]:
    return [{"first": span.start, "count": len(span)} for span in spans]


def entry_views(record: Record) -> Iterator[tuple[protocol.Entry, Game]]:
    """Each line of a legal record, with the game after it. The one game is advanced in place."""
    game = replay(replace(record, entries=()))
    for color, die, move in record.entries:
        entry: protocol.Entry = {"color": color, "die": die, "move": None, "obstacles": []}
        if die is not None:
            before = state_of(game)
            game.roll(die)
            entry["obstacles"] = obstacles_view(before, die, game)
        if move is not None:
            entry["move"] = move_view(game, move)
            game.play(move)
        yield entry, game


def replay_view(record: Record) -> protocol.Replay:
    end = replay(record)
    record = record_of(end)  # its moves now know what they captured
    return {
        "record": write_record(record),
        "players": record.players,
        "names": record.names,
        "bots": record.bots,
        **rules_view(record.rules),
        "opening": opening_view(record),
        "start": board_view(replay(replace(record, entries=()))),
        "steps": [{**entry, "board": board_view(game)} for entry, game in entry_views(record)],
        "is_over": end.is_over,
        "undos": record.undos,
        "figures": {color: cast(protocol.Figures, asdict(each)) for color, each in figures_of(end).items()},
        "proofs": proof_views(record.proofs),
        "own_rolls": span_views(record.own_rolls),
    }


def _spots(pawns: Iterable[Pawn]) -> list[protocol.Spot]:
    return [{"color": color, "step": step} for color, step in pawns]


def _winners(game: Game) -> list[Color]:
    winner = game.winner
    if winner is None:
        return []
    switches = switches_of(game.rules)
    return [color for color in game.players if not are_rivals(switches, SEAT[winner], SEAT[color])]
