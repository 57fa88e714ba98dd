"""Plays one table's deal to its end, whatever its bots do."""

from collections.abc import Mapping
from typing import NamedTuple

from ludo.arena.entrants import entrant_of
from ludo.arena.faults import FaultError
from ludo.arena.match import Play, Table
from ludo.compiled.schedule import CAPTURES, ROLLS, WON

# It follows the league's own bots among the match's entrants.
STAND_IN = entrant_of("random")
_STAND_IN_PLACE = -1


class LeagueGame(NamedTuple):
    table: Table
    number: int  # in the table's schedule, which is an arena's
    winners: list[int]
    forfeits: dict[int, FaultError]  # by bot
    rolls: int = 0
    captures: int = 0
    record: str | None = None


def play_deal(
    play: Play, table: Table, round_number: int, withdrawn: Mapping[int, FaultError]
) -> list[LeagueGame]:
    first = round_number * len(table)
    return [
        _play_game(play, table, number, {bot: withdrawn[bot] for bot in table if bot in withdrawn})
        for number in range(first, first + len(table))
    ]


def _play_game(play: Play, table: Table, number: int, forfeits: dict[int, FaultError]) -> LeagueGame:
    """After a forfeit the others begin the game again, with a stand-in whose win is nobody's."""
    while len(left := [bot for bot in table if bot not in forfeits]) > 1:
        seated = tuple(bot if bot in left else _STAND_IN_PLACE for bot in table)
        try:
            (outcome,), records = play(seated, range(number, number + 1))
        except FaultError as fault:
            if fault.entrant not in left:
                raise fault.error from None
            forfeits[fault.entrant] = fault
        else:
            winners = [
                bot for bot, has_won in zip(seated, outcome[WON:], strict=True) if has_won and bot in left
            ]
            rolls, captures = int(outcome[ROLLS]), int(outcome[CAPTURES])
            return LeagueGame(table, number, winners, forfeits, rolls, captures, records.get(number))
    return LeagueGame(table, number, left, forfeits)
