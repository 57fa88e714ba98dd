"""The rules in words, as they stand under a given set of switches."""

from collections.abc import Iterator, Mapping

from ludo.core.rules import Rules
from ludo.core.text import listed

Values = Mapping[str, str]

_EARNERS = {"six": "a six", "capture": "a capture", "finish": "a pawn that reaches the finish"}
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
    "stars": "The start squares, and the eighth square after each, are safe: colours share them, and nobody"
    " is captured there.",
}
_FINISHES = {
    "exact": "The finish needs the exact roll, and a pawn that would overshoot cannot move.",
    "bounce": "A pawn that would overshoot the finish counts the surplus back down the ramp.",
    "ladder": "It must stop exactly on step 51, and then climbs one space at a time: with a 1, then a 2, and"
    " so on up to a 6 for the finish.",
}


def rules_words(rules: Rules) -> str:
    """The rule string with a space after each comma, so that a long one wraps between switches."""
    return str(rules).replace(",", ", ")


def paragraphs(rules: Rules) -> list[str]:
    values = rules.switches
    return [
        " ".join(topic(values)) for topic in (_aim, _turns, _entering, _extra_rolls, _meeting, _finishing)
    ]


def _aim(values: Values) -> Iterator[str]:
    has_teams, plays_on = values["teams"] == "true", values["play_on"] == "true"
    needs_all = values["pawns_to_win"] == "all"
    goal = "every pawn" if needs_all else _pawns(values["pawns_to_win"])
    if has_teams:
        yield f"Four play, with {_pawns(values['pawns'])} each. Opposite colours are partners, who neither"
        yield "capture nor block each other, and make no blockade together."
        yield f"The first team in which both have {goal} in the finish wins. A finished partner is skipped."
    else:
        yield f"Two to four play, with {_pawns(values['pawns'])} each."
        yield f"The first with {goal} in the finish wins."
    if plays_on:
        yield "The others then play on for places."
    if not needs_all and (has_teams or plays_on):
        yield "Once a player has finished, their other pawns go back to the yard for good."


def _turns(values: Values) -> Iterator[str]:
    yield "Everyone rolls once, and the highest begins; those who tie for it roll again. Turns go clockwise."
    yield "Roll, and move one pawn by exactly that many steps. If none can move, the move is lost."
    if values["may_pass"] == "true":
        yield "You may pass instead of taking an extra roll, or instead of moving when a blockade or an"
        yield "overshoot stops one of your pawns. A pass ends your turn."
    else:
        yield "If you can move, you must."


def _entering(values: Values) -> Iterator[str]:
    if values["start_out"] != "0":
        yield f"Each player begins with {_pawns(values['start_out'])} on their start square."
    faces = listed(values["entry_rolls"].split("+"))
    yield f"A {faces} may bring a pawn from the yard to its start square, step 1. That uses the whole roll."
    if (tries := values["entry_tries"]) != "1":
        yield f"While all your unfinished pawns are in the yard, you get {tries} tries a turn."


def _extra_rolls(values: Values) -> Iterator[str]:
    earners = [words for earner, words in _EARNERS.items() if earner in values["extra_roll_on"]]
    yield f"{listed(earners).capitalize() or 'Nothing'} earns another roll."
    if len(earners) > 1:
        yield "It is one roll, however many of these apply."
    if "six" in values["extra_roll_on"]:
        yield "A six counts even if no pawn can move."
    if earners and values["third_six"] == "forfeit":
        yield "A third six in a row is void, and ends your turn."


def _meeting(values: Values) -> Iterator[str]:
    yield "Land on a lone rival pawn, and it goes back to its yard."
    yield _BLOCKADES[values["blockades"]]
    yield _SAFE_SQUARES[values["safe_squares"]]
    if values["blockades"] == "wall" and values["safe_squares"] != "none":
        yield "A blockade there still stops rivals."


def _finishing(values: Values) -> Iterator[str]:
    yield "After its lap, which ends on step 51, a pawn turns up its own ramp to the finish, step 57."
    yield _FINISHES[values["finish"]]


def _pawns(count: str) -> str:
    return "1 pawn" if count == "1" else f"{count} pawns"
