"""The running score goes from a game to its rematch, and belongs to the players, not to the colours."""

from ludo.service.codec import event_of, to_json
from ludo.tables import views
from ludo.tables.apply import table_of
from ludo.tables.commands import ChangeSeat, End, Join, Start
from tests.support.client import SHORT_RULES
from tests.tables.parlour import Parlour


def play_out(parlour, game, by="ben"):
    while (table := parlour.tables[game]).status == "playing":
        parlour.act(game, None if table.acting_bot else by)
    return table


def score(table):
    return views.room(table)["score"]


def test_each_rematch_adds_its_winner_even_when_the_earlier_games_are_deleted():
    parlour, wins = Parlour(), {"red": 0, "green": 0, "yellow": 0}
    game = parlour.create("ben", {"red": "human", "green": "human", "yellow": "bot:easy"}, rules=SHORT_RULES)
    for played in range(5):
        assert score(parlour.tables[game]) == {"games": played, "wins": wins}
        table = play_out(parlour, game)
        wins[table.game.winner] += 1
        assert score(table) == {"games": played + 1, "wins": wins}
        game = parlour.rematch(game, "ben")
        parlour.delete(table.id)
        parlour.submit(game, Start("ben"))
    stored = [event_of(to_json(event)) for event in parlour.logs[game]]
    assert score(table_of(game, table.keys, stored)) == {"games": 5, "wins": wins}


def test_a_game_that_is_ended_with_no_winner_adds_nothing():
    parlour = Parlour()
    game = parlour.create("ben", {"red": "human", "yellow": "human"})
    assert score(parlour.submit(game, End("ben"))) == {"games": 0, "wins": {"red": 0, "yellow": 0}}


def test_both_partners_score_a_win():
    parlour, seats = Parlour(), dict.fromkeys(["red", "green", "yellow", "blue"], "human")
    table = play_out(parlour, parlour.create("ben", seats, rules=f"{SHORT_RULES},teams=true"))
    assert list(score(table)["wins"].values()) in ([1, 0, 1, 0], [0, 1, 0, 1])


def test_a_stand_in_keeps_a_players_wins_and_a_newcomer_inherits_none():
    parlour = Parlour()
    game = parlour.create("ben", {"red": "human", "yellow": "open"}, rules=SHORT_RULES)
    parlour.submit(game, Join("ben"))
    parlour.submit(game, Start("ben"))
    winner = play_out(parlour, game).game.winner
    again = parlour.rematch(game, "ben")
    assert score(parlour.submit(again, ChangeSeat("ben", winner, "bot")))["wins"][winner] == 1
    parlour.submit(again, ChangeSeat("ben", winner, "open"))
    assert score(parlour.submit(again, Join("ravi"))) == {"games": 1, "wins": {"red": 0, "yellow": 0}}
