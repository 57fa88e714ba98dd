"""Dice in hand at a table: one press for two dice, and what the page is told of them."""

from ludo.core.records.verification import verify_dice
from ludo.tables import commands, views
from ludo.tables.events import Rolled
from tests.support.client import record_from
from tests.tables.parlour import Parlour

PEOPLE = {"red": "human", "green": "human"}


def table_at(position, rules, seats=PEOPLE, **options):
    parlour = Parlour()
    game = parlour.create("host", seats, record=record_from(position, rules), **options)
    return parlour, game


def moves_at(position, rules, **options):
    parlour, game = table_at(position, rules, **options)
    return {move["text"]: move for move in views.board(parlour.tables[game])["moves"]}


def test_one_press_throws_two_dice_and_the_proof_counts_each():
    parlour, game = table_at("red:0,0,5,20 green:0,0,5,20 turn:red", "nigerian")
    table = parlour.submit(game, commands.Roll("host", parlour.tables[game].seq))
    dice = [event.die for event in parlour.logs[game] if isinstance(event, Rolled)]
    assert (len(dice), table.game.hand) == (2, tuple(sorted(dice, reverse=True)))
    record = parlour.submit(game, commands.End("host")).record()
    assert (record.proofs[0].count, verify_dice(record).is_proven) == (2, True)


def test_a_bot_that_takes_over_a_held_die_rolls_only_the_other():
    seats = {"red": "bot:easy", "green": "human"}
    parlour, game = table_at("red:0,0,5,20 green:0,0,5,20 turn:red held:4", "nigerian", seats)
    table = parlour.submit(game, commands.BotActs(parlour.tables[game].seq, None))
    assert (len(table.game.history), len(table.game.hand)) == (1, 2)


def test_the_page_is_told_the_hand_as_own_dice_fill_it_and_moves_spend_it():
    parlour, game = table_at("red:0,0,5,20 green:0,0,5,20 turn:red", "nigerian", own_dice=True)

    def hand_after(command, value):
        hand = views.board(parlour.submit(game, command("host", parlour.tables[game].seq, value)))["hand"]
        return list(hand["held"]), list(hand["dice"]), hand["spent"], hand["throws"]

    assert hand_after(commands.Roll, 2) == ([2], [], [], 1)
    assert hand_after(commands.Roll, 6)[:3] == ([], [6, 2], [])
    assert hand_after(commands.Play, "0-1")[:3] == ([], [2], [6])
    assert hand_after(commands.Play, "1-3") == ([], [], [], 2)


def test_a_move_says_what_becomes_of_its_pawn_and_of_the_other_die():
    moves = moves_at("red:0,0,5,12 green:0,0,0,2 turn:red die:3,1", "nigerian")
    assert (moves["12-57/3"]["path"], moves["12-57/3"]["is_carried"]) == ([13, 14, 15], True)
    assert moves_at("red:0,0,0,12 green:0,0,0,2 turn:red die:3,1", "nigerian")["12-15/3"]["spares_rival"]
    lost = moves_at("red:52,57,57,57 green:0,0,0,2 turn:red die:4,3", "nigerian")["52-56/4"]["lost"]
    assert (lost["dice"], [each["reason"] for each in lost["obstacles"]]) == ((3,), ["overshoots"])


def test_a_move_goes_round_past_a_shut_ramp_and_says_when_it_opens_it():
    move = moves_at("red:0,0,0,50 green:0,0,0,41 turn:red die:4", "master")["50-2"]
    assert (move["path"], move["opens_ramp"]) == ([51, 58, 1, 2], True)
