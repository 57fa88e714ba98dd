"""The ways to play out the dice in hand. Under the usual rules a way is one move."""

from collections.abc import Iterable, Iterator, Sequence

from ludo.bots.search.lookahead import contest_of
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, State, Switches
from ludo.core.engine.turns import apply_choice
from ludo.core.errors import IllegalMoveError
from ludo.core.explain import move_of
from ludo.core.hands import CHOICES_IN_MASK
from ludo.core.move import Move, matching_move, parse_move
from ludo.core.resigning import open_choices
from ludo.core.text import listed

Way = tuple[int, ...]  # its choices, in order
End = tuple[int, ...]  # the state that it leaves
Ways = dict[Way, End]


def choices_at(state: State, switches: Switches, resigned: Sequence[int]) -> int:
    """The mask of choices for the dice that await moves."""
    return open_choices(state, switches, resigned, legal_choices(state, switches))


def ways_to_play(state: State, switches: Switches, resigned: Sequence[int]) -> Ways:
    ways: Ways = {}
    for choice in CHOICES_IN_MASK[choices_at(state, switches, resigned)]:
        after = after_way(state, switches, [choice])
        rest = ways_to_play(after, switches, resigned) if after[DIE] else {(): tuple(after)}
        ways |= {(choice, *later): end for later, end in rest.items()}
    return ways


def beginning_with(ways: Ways, first: Way) -> Ways:
    return {way: end for way, end in ways.items() if way[: len(first)] == first}


def after_way(state: Sequence[int], switches: Switches, way: Iterable[int]) -> list[int]:
    after = list(state)
    for choice in way:
        apply_choice(after, switches, choice)
    return after


def moves_in(state: State, switches: Switches, way: Way) -> Iterator[Move]:
    for made, choice in enumerate(way):
        yield move_of(after_way(state, switches, way[:made]), switches, choice)


def decides(state: Sequence[int], end: Sequence[int]) -> bool:
    """Whether a way that leads from `state` to `end` wins the game or, under `play_on`, the next place."""
    return contest_of(list(end)) != contest_of(list(state))


def read_way(
    state: State, switches: Switches, resigned: Sequence[int], moves: Move | str | Sequence[Move | str]
) -> Way:
    """The choices of a move, or of several in order. They need not finish the hand."""
    way: Way = ()
    for given in moves if isinstance(moves, list | tuple) and moves else [moves]:
        wanted = given if isinstance(given, Move) else parse_move(given)
        now = after_way(state, switches, way)
        if not now[DIE]:
            raise IllegalMoveError(f"{wanted} is not a legal move here: no die is left to play")
        choices = CHOICES_IN_MASK[choices_at(now, switches, resigned)]
        legal = {move_of(now, switches, choice): choice for choice in choices}
        if not (found := matching_move(list(legal), wanted)):
            raise IllegalMoveError(f"{wanted} is not a legal move here: choose {listed(legal)}")
        way += (legal[found],)
    return way
