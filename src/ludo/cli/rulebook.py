"""The rules in words, as they stand under a given set of switches and on a given board."""

from collections.abc import Iterator, Mapping

from ludo.core.boards import CROSS, DANISH, GERMAN, SIX_ARMS, Board
from ludo.core.boards.board import START, squares_in
from ludo.core.rules import Rules
from ludo.core.text import listed

Values = Mapping[str, str]

_EARNERS = {"six": "a six", "capture": "a capture", "finish": "a pawn that reaches the {goal}"}
_BLOCKADES = {
    "wall": "Two or more pawns of one colour on a square are a blockade. Rivals can neither pass it nor land"
    " on it.",
    "shield": "Two or more pawns of one colour on a square cannot be captured. Rivals may pass them, and"
    " share their square.",
    "off": "There are no blockades: a landing captures a pair too.",
}
_SAFE_SQUARES = {
    "none": "No square is safe.",
    "starts": "The start squares are safe: colours share them, and nobody is captured there.",
    "stars": "The start squares, and the square {star_offset} after each, are safe: colours share them, and"
    " nobody is captured there.",
}
_FINISHES = {
    "exact": "The finish needs the exact roll, and a pawn that would overshoot cannot move.",
    "bounce": "A pawn that would overshoot the finish counts the surplus back down the ramp, no further"
    " than step {foot}.",
    "ladder": "It must stop exactly on step {lap_end}, and then climbs one space at a time: with a 1, then a"
    " 2, and so on up to a {rungs} for the finish.",
}
_SEATING = {
    CROSS: "Two to four play",
    SIX_ARMS: "Up to six play on the cross with six arms",
    GERMAN: "Two to four play on the German board",
    DANISH: "Two to four play on the Danish board",
}


def rules_words(rules: Rules) -> str:
    """The rule string with a space after each comma, so that a long one wraps between switches."""
    return str(rules).replace(",", ", ")


def paragraphs(rules: Rules, board: Board) -> list[str]:
    topics = (_aim, _turns, _entering, _duties, _extra_rolls, _jumping, _meeting, _finishing)
    return [words for topic in topics if (words := " ".join(topic(rules.switches, board)))]


def _aim(values: Values, board: Board) -> Iterator[str]:
    has_teams, plays_on = values["teams"] == "true", values["play_on"] == "true"
    needs_all = values["pawns_to_win"] == "all"
    aim = f"{'every pawn' if needs_all else _pawns(values['pawns_to_win'])} in the {_goal(board)}"
    if has_teams:
        seating = "Six play in three teams on the cross with six arms" if board is SIX_ARMS else "Four play"
        yield f"{seating}, with {_pawns(values['pawns'])} each. Opposite colours are partners, who neither"
        yield "capture nor block each other, and make no blockade together."
        yield f"The first team in which both have {aim} wins. A finished partner is skipped."
    else:
        yield f"{_SEATING[board]}, with {_pawns(values['pawns'])} each. The first with {aim} wins."
    if plays_on:
        yield "The others then play on for places."
    if not needs_all and (has_teams or plays_on):
        yield "Once a player has finished, their other pawns go back to the yard for good."


def _turns(values: Values, board: Board) -> Iterator[str]:
    yield "Everyone rolls once, and the highest begins; those who tie for it roll again. Turns go clockwise."
    yield "Roll, and move one pawn by exactly that many steps. If none can move, the move is lost."
    if values["may_pass"] == "true":
        yield "You may pass instead of taking an extra roll, or instead of moving when a blockade or an"
        yield "overshoot stops one of your pawns. A pass ends your turn."
    else:
        yield "If you can move, you must."


def _entering(values: Values, board: Board) -> Iterator[str]:
    if values["start_out"] != "0":
        yield f"Each player begins with {_pawns(values['start_out'])} on their start square."
    faces = listed(values["entry_rolls"].split("+"))
    brings = "brings" if board.has_duties else "may bring"
    yield f"A {faces} {brings} a pawn from the yard to its start square, step 1. That uses the whole roll."
    if (tries := values["entry_tries"]) != "1":
        if board.one_to_a_square:
            yield "While you have no pawn on the track, and any in your goal row stand packed at its far end,"
        else:
            yield "While all your unfinished pawns are in the yard,"
        yield f"you get {tries} tries a turn."


def _duties(values: Values, board: Board) -> Iterator[str]:
    if board.has_duties:
        yield "While you have a pawn in the yard, two duties bind you, in this order. A pawn on your start"
        yield "square must be the one to move, if it can. Failing that, a roll that can bring a pawn out must"
        yield "do so."


def _extra_rolls(values: Values, board: Board) -> Iterator[str]:
    earners = [words for earner, words in _EARNERS.items() if earner in values["extra_roll_on"]]
    yield f"{listed(earners).format(goal=_goal(board)).capitalize() or 'Nothing'} earns another roll."
    if len(earners) > 1:
        yield "It is one roll, however many of these apply."
    if "six" in values["extra_roll_on"]:
        yield "A six counts even if no pawn can move."
    if earners and values["third_six"] == "forfeit":
        yield "A third six in a row is void, and ends your turn."


def _jumping(values: Values, board: Board) -> Iterator[str]:
    if stars := squares_in(board.stars):
        yield f"There are stars on steps {listed(stars, 'and')}. A roll that ends on one jumps on to the"
        yield f"next, once. A roll that ends on {stars[-1]} jumps to the finish, but a jump from {stars[-2]}"
        yield f"stops on {stars[-1]}."


def _meeting(values: Values, board: Board) -> Iterator[str]:
    if board.one_to_a_square:
        yield "A square holds one pawn, so no move may end on your own colour, in the goal row either."
        yield "Any pawn may be jumped. Land on a rival, and it goes back to its yard. No square is safe."
    elif board.globes:
        yield from _meeting_on_globes(board)
    else:
        yield "Land on a lone rival pawn, and it goes back to its yard."
        yield _BLOCKADES[values["blockades"]]
        yield _SAFE_SQUARES[values["safe_squares"]].format(star_offset=board.star_offset)
        if values["blockades"] == "wall" and values["safe_squares"] != "none":
            yield "A blockade there still stops rivals."


def _meeting_on_globes(board: Board) -> Iterator[str]:
    starts = range(START + board.arm_length, board.lap_end, board.arm_length)
    yield "Nothing blocks the way. Land on a rival, and it goes back to its yard. But your own pawn goes back"
    yield f"instead if the rival is on a globe (steps {listed(squares_in(board.globes), 'and')}), is on its"
    yield f"own start square (your steps {listed(starts, 'and')}), or is one of two or more of its colour"
    yield "on a square that is no start."
    yield "A pawn that enters captures every rival on its start square. Both stars of a jump are judged in"
    yield "turn, and a capture on the first stands even if the second sends you back. A move that sends your"
    yield "pawn back is legal, and must be played if it is the only one."


def _finishing(values: Values, board: Board) -> Iterator[str]:
    lap_end, finish = board.lap_end, board.finish
    yield f"After its lap, which ends on step {lap_end}, a pawn"
    if board.goal < finish:
        yield f"turns into its goal row, steps {board.goal} to {finish}, and counts as finished."
        yield f"It may still move up the row, but none goes beyond step {finish}."
    else:
        yield f"turns up its own ramp to the finish, step {finish}."
        yield _FINISHES[values["finish"]].format(lap_end=lap_end, foot=lap_end + 1, rungs=finish - lap_end)


def _goal(board: Board) -> str:
    return "goal row" if board.goal < board.finish else "finish"


def _pawns(count: str) -> str:
    return "1 pawn" if count == "1" else f"{count} pawns"
