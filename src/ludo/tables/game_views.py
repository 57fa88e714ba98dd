"""A game as the page draws it. The page holds no rules, so each path and reason is spelt out."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import cast

from ludo.core.boards import BOARDS
from ludo.core.boards.board import GAP_STEP, START, YARD, Board, is_home, progress_of, square_at, squares_in
from ludo.core.boards.pictures import Point
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.explain import (
    Obstacle,
    Pawn,
    blockades_of,
    captured_pawns,
    choice_of,
    duty_of,
    lost_after,
    obstacles_to,
    path_of,
    spares_rival,
)
from ludo.core.figures import figures_of
from ludo.core.game import (
    Game,
    record_of,
    replay,
    resign_as_recorded,
    resignations_of,
    side_colors,
    spent_dice,
    state_of,
    switches_in,
    winners_of,
)
from ludo.core.hands import dice_thrown
from ludo.core.move import Move, matching_move
from ludo.core.names import NAME_LENGTH
from ludo.core.position import Position
from ludo.core.records.proof import Proof
from ludo.core.records.reading import RECORD_BYTES
from ludo.core.records.record import Record, Spans, write_record
from ludo.core.rules import ALLOWED_WITH, PRESETS, VALUES, Rules, switches_of
from ludo.tables import protocol

# Where a switch can take more values than a picker should offer.
_USUAL_VALUES = {
    "pawns_to_win": ["all", "1", "2", "3"],
    "entry_rolls": ["6", "1+6", "5+6", "1+2+3+4+5+6"],
    "extra_roll_on": ["six", "six+capture", "six+finish", "six+capture+finish", "none"],
}


def geometry_view(board: Board) -> protocol.Geometry:
    colors = COLORS[: board.seats]
    gaps = {color: square_at(board, seat, GAP_STEP) for seat, color in enumerate(colors)}

    def route(seat: int) -> list[Point]:
        squares = (square_at(board, seat, step) for step in range(START, board.finish))
        return [board.track_points[each] for each in squares if each is not None] + board.home_points[seat]

    return {
        "name": board.name,
        "size": board.picture.size,
        "colors": colors,
        "landmarks": {
            "yard": YARD,
            "start": START,
            "lap_end": board.lap_end,
            "goal": board.goal,
            "finish": board.finish,
            "gap": GAP_STEP,
        },
        "track": board.track_points,
        "routes": {color: route(seat) for seat, color in enumerate(colors)},
        "gaps": {color: board.track_points[square] for color, square in gaps.items() if square is not None},
        "yards": dict(zip(colors, board.yard_points, strict=True)),
        "yard_size": board.picture.yard_size,
        "stars": squares_in(board.stars),
        "globes": squares_in(board.globes),
    }


def rules_view(rules: Rules, players: Collection[Color]) -> protocol.RuleSet:
    switches = switches_of(rules, players)
    return {
        "rules": str(rules),
        "switches": rules.switches,
        "board_name": switches.board.name,
        "safe_squares": squares_in(switches.safe_squares),
    }


def board_view(game: Game) -> protocol.Board:
    position, state, switches = game.position, state_of(game), switches_in(game)
    view: protocol.Board = {
        "pawns": position.pawns,
        "position": str(position),
        "turn": game.turn,
        "phase": "over" if game.is_over else "move" if game.die else "roll",
        "die": game.die,
        "moves": [move_view(game, move) for move in game.legal_moves],
        "may_decline": game.may_decline,
        "blockades": _spots(blockades_of(state, switches)),
        "winner": game.winner,
        "winners": winners_of(game),
        "places": game.places,
        "resigned": game.resigned,
    }
    if duty := duty_of(state, switches):
        view["duty"] = duty
    if position.tries and view["phase"] == "roll":
        view["entry_try"] = position.tries + 1
    if switches.hand:
        view["hand"] = {
            "dice": game.hand,
            "spent": spent_dice(game),
            "held": game.held,
            "again": position.again,
            "throws": dice_thrown(state, switches),
        }
    if switches.shut_ramps:
        view["shut"] = shut_ramps(position)
    if game.mover != game.turn and not game.is_over:
        view["pawns_of"] = game.mover
    return view


def shut_ramps(position: Position) -> list[Color]:
    return [color for color in position.pawns if color not in position.opened]


def move_view(game: Game, move: Move) -> protocol.Move:
    """A move that is legal in `game`."""
    state, switches = state_of(game), switches_in(game)
    choice, (hops, jump, guard, is_carried) = choice_of(state, move), path_of(state, switches, move)
    view: protocol.Move = {
        "text": str(move),
        "start": move.start,
        "end": move.end,
        "path": hops,
        "captures": _spots(captured_pawns(state, switches, choice)),
    }
    if jump:
        view["jump"] = jump
        star = square_at(switches.board, SEAT[game.turn], jump)
        taken = view["captures"]
        if later := [
            each for each in taken if square_at(switches.board, SEAT[each["color"]], each["step"]) == star
        ]:
            view["captures_after_jump"] = later
    if guard:
        view["sent_back_by"] = {"color": guard.color, "step": guard.step}
        view["guard"] = "pair" if game.position.pawns[guard.color].count(guard.step) > 1 else "globe"
    if duty := duty_of(state, switches):
        view["duty"] = duty
    steps = game.position.pawns[game.mover]
    in_play = sorted(
        {step for step in steps if step != YARD and not is_home(switches.board, step)}, key=progress_of
    )
    if move.start in in_play and len(in_play) > 1:
        view["pawn"] = (
            "front" if move.start == in_play[-1] else "rear" if move.start == in_play[0] else "middle"
        )
    if switches.hand and move.die:
        view["die"] = move.die
        lost, obstacles = lost_after(state, switches, choice)
        if lost:
            view["lost"] = {"dice": lost, "obstacles": _obstacles(obstacles)}
    if is_carried:
        view["is_carried"] = True
    if switches.captor_finishes and spares_rival(state, switches, choice):
        view["spares_rival"] = True
    if switches.shut_ramps and move.captures and game.mover not in game.position.opened:
        view["opens_ramp"] = True
    if game.mover != game.turn:
        view["pawns_of"] = game.mover
    return view


def obstacles_view(state_before: list[int], die: int, game: Game) -> list[protocol.Obstacle]:
    """Why the roll that led to `game` had no legal move; empty if it has one, or is held."""
    return [] if game.die else _obstacles(obstacles_to(state_before, switches_in(game), die))


def _obstacles(obstacles: Iterable[Obstacle]) -> list[protocol.Obstacle]:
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
            if game.held:
                entry["is_held"] = True
        if move is not None:
            entry["move"] = move_view(game, matching_move(game.legal_moves, move) or move)
            game.play(move)
        resign_as_recorded(game, record)
        yield entry, game


def resignation_views(game: Game) -> list[protocol.Resignation]:
    return [
        {"color": each.color, "colors": side_colors(game, each.color), "after": each.after}
        for each in resignations_of(game)
    ]


def replay_view(record: Record) -> protocol.Replay:
    end = replay(record)
    record = record_of(end)  # its moves now know what they captured
    return {
        "record": write_record(record),
        "players": record.players,
        "names": record.names,
        "bots": record.bots,
        **rules_view(record.rules, record.players),
        "opening": opening_view(record),
        "start": board_view(replay(replace(record, entries=()))),
        "steps": [{**entry, "board": board_view(game)} for entry, game in entry_views(record)],
        "resignations": resignation_views(end),
        "is_over": end.is_over,
        "undos": record.undos,
        "figures": {color: cast(protocol.Figures, asdict(each)) for color, each in figures_of(end).items()},
        "proofs": proof_views(record.proofs),
        "own_rolls": span_views(record.own_rolls),
        "club": record.club,
        "round": record.round,
        "date": record.date,
    }


def _spots(pawns: Iterable[Pawn]) -> list[protocol.Spot]:
    return [{"color": color, "step": step} for color, step in pawns]


def catalog_view(bots: Sequence[str], reactions: Sequence[str] = ()) -> dict[str, object]:
    return {
        "boards": {
            name: {"colors": COLORS[: board.seats], "allowed": board.allowed}
            for name, board in BOARDS.items()
        },
        "presets": PRESETS,
        "allowed_with": ALLOWED_WITH,
        "switches": {name: _USUAL_VALUES.get(name, list(values)) for name, values in VALUES.items()},
        "bots": bots,
        "reactions": reactions,
        "limits": {"name_length": NAME_LENGTH, "record_bytes": RECORD_BYTES},
    }
