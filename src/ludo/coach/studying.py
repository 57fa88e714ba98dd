"""A review's searching, done during play in steps so short that nothing need wait for one."""

from collections.abc import Iterator

from ludo.bots.search.lookahead import plain_workspace, play_roll
from ludo.coach.looks import LUCK_DEPTH, ROLL, Notes, turns_of
from ludo.core.engine.state import FACES, NOBODY, WINNER, State, Switches, copy_state
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.game import Game
from ludo.core.hands import CHOICES_IN_MASK


def study(game: Game, notes: Notes) -> Iterator[None]:
    """Add what `notes` lack of the game so far, the grades first. A step weighs one roll's moves at most."""
    turns = []
    for turn in turns_of(game):
        turns.append(turn)
        yield
        while look := notes.next_look(turn):
            for choice in look.choices:
                yield from _rehearse(_after(turn.faced(), turn.switches, choice), turn.switches, look.depth)
            notes.take(turn, look)
            yield
    for turn in turns:
        if turn.has_luck and turn.roll not in notes.rolls:
            for face in range(1, FACES + 1):
                rolled = list(turn.state)
                for choice in CHOICES_IN_MASK[apply_roll(rolled, turn.switches, face)] or [ROLL]:
                    yield from _rehearse(_after(rolled, turn.switches, choice), turn.switches, LUCK_DEPTH)
            notes.roll(turn)
            yield


def _after(state: State, switches: Switches, choice: int) -> State:
    after = list(state)
    if choice != ROLL:
        apply_choice(after, switches, choice)
    return after


def _rehearse(state: State, switches: Switches, depth: int) -> Iterator[None]:
    """Visit what a search will. It cannot be paused, but is quick when the network remembers every answer."""
    if depth and state[WINNER] == NOBODY:
        workspace = plain_workspace()
        copy_state(state, workspace.states[0])
        for die in range(1, FACES + 1):
            play_roll(switches, workspace, True, 0, die)
            yield
            yield from _rehearse(workspace.states[1], switches, depth - 1)
