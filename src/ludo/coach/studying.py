"""A review's searching, done during play in steps so short that nothing need wait for one."""

from collections.abc import Iterator, Sequence

from ludo.bots.search.lookahead import plain_workspace, play_roll
from ludo.coach.looks import Notes, Turn, luck_depth, turns_of, weigh
from ludo.coach.ways import ways_to_play
from ludo.core.engine.state import FACES, HELD, NOBODY, WINNER, Switches, copy_state
from ludo.core.engine.turns import apply_roll
from ludo.core.game import Game


def study(game: Game, notes: Notes) -> Iterator[None]:
    """Add what `notes` lack of the game so far, the grades first. A step weighs one hand's moves at most."""
    turns = []
    for turn in turns_of(game):
        turns.append(turn)
        yield
        while look := notes.next_look(turn):
            options = {}
            for way, end in look.ways.items():
                yield from _rehearse(end, turn.switches, look.depth)
                options[way] = weigh(turn, end, look.depth)
                yield
            notes.keep(turn, look, options)
    for turn in turns:
        if turn.has_luck and turn.roll not in notes.rolls:
            yield from _rehearse_luck(turn)
            notes.roll(turn)
            yield


def _rehearse_luck(turn: Turn) -> Iterator[None]:
    switches = turn.switches
    if switches.hand:
        yield from _rehearse(turn.state, switches, 1)
        return
    for face in range(1, FACES + 1):
        rolled = list(turn.state)
        ends = (
            ways_to_play(rolled, switches, ()).values()
            if apply_roll(rolled, switches, face)
            else [tuple(rolled)]
        )
        for end in ends:
            yield from _rehearse(end, switches, luck_depth(switches))


def _rehearse(state: Sequence[int], switches: Switches, depth: int) -> Iterator[None]:
    """Visit what a search will. It cannot be paused, but is quick when the network remembers every answer."""
    if (depth > 0 or state[HELD]) and state[WINNER] == NOBODY:
        workspace = plain_workspace()
        copy_state(list(state), workspace.states[0])
        for die in range(1, FACES + 1):
            play_roll(switches, workspace, True, 0, die)
            yield
            yield from _rehearse(workspace.states[1], switches, depth - 1)
