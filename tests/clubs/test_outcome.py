"""What a club is told of its tables, and how a tournament's table differs from another room."""

from dataclasses import replace

from ludo import Color
from ludo.clubs.results import outcome_of
from ludo.service.clubs.reviewer import verdicts
from ludo.tables.commands import ChangeSeat, ChangeSettings, End, GetReady, MakeLink, StandIn
from ludo.tables.table import ClubTie
from tests.support.client import record_from
from tests.tables.parlour import Parlour
from tests.tables.rooms import EVERYONE, lobby

TIE = ClubTie("club", "Sundays", {Color.RED: "ben", Color.YELLOW: "ravi"})


def test_a_move_that_a_bot_chose_for_someone_costs_them_nothing():
    def cost_of_sparing_the_leader(by):
        parlour, start = Parlour(), record_from("red:20,40 yellow:0,51 turn:red die:5", "pawns=2")
        game = parlour.create("ben", {"red": "human", "yellow": "human"}, record=start, club=TIE)
        if by is None:
            parlour.submit(game, ChangeSeat("ben", Color.RED, "bot"))
        table = parlour.act(game, by)
        return verdicts(table.game.record().encode(), outcome_of(table).stood_in)["red"].cost

    assert cost_of_sparing_the_leader("ben") > 0 == cost_of_sparing_the_leader(None)


def test_at_a_tournaments_table_nobody_gets_the_hosts_controls_and_nobody_is_stuck():
    parlour, game = lobby(
        record=record_from("red:1 green:1 yellow:1 turn:red", "pawns=1"),
        club=replace(TIE, evening=1, round=1),
        guests=["asha"],
    )
    parlour.leave(game, *EVERYONE)
    parlour.now += 1000
    for command in (ChangeSettings("asha", coach=True), MakeLink("asha", "x", Color.RED), End("asha")):
        assert parlour.refusal(game, command) in ("only_host", "only_organiser_ends")
    parlour.submit(game, GetReady("ben"))
    assert parlour.submit(game, ChangeSeat("asha", Color.YELLOW, "bot")).status == "playing"
    parlour.now += 1000
    table = parlour.submit(game, StandIn("asha", Color.RED))
    assert [seat.is_absent for seat in outcome_of(table).seats] == [True, False, False]
