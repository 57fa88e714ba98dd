"""Which messages of the rulebook apply, as the page's js/rules/sections.js chooses them.

The page has diagrams, so only the sentences that give step numbers in their place are written here.
"""

from collections.abc import Iterator, Mapping

from ludo.core.boards import SIX_ARMS, Board
from ludo.core.boards.board import GAP_STEP, START, squares_in
from ludo.core.rules import Rules
from ludo.core.text import listed
from ludo.english import english

Values = Mapping[str, str]


def rules_words(rules: Rules) -> str:
    """The rule string with a space after each comma, so that a long one wraps between switches."""
    return str(rules).replace(",", ", ")


def paragraphs(rules: Rules, board: Board) -> list[str]:
    topics = (_aim, _turns, _entering, _extra_rolls, _jumping, _meeting, _captors, _shut_ramp, _finishing)
    return [words for topic in topics if (words := " ".join(topic(rules.switches, board)))]


def _say(*keys: str, **values: object) -> str:
    return " ".join(english(f"rules.{key}", **values) for key in keys)


def _about(topic: str) -> str:
    return _say(f"topic.{topic}.rule", f"topic.{topic}.more")


def _has_hand(values: Values) -> bool:
    return values["dice"] == "2" or values["bank_sixes"] == "true"


def _may_spare(values: Values) -> bool:
    return _has_hand(values) and values["captor"] == "finishes"


def _aim(values: Values, board: Board) -> Iterator[str]:
    has_teams, plays_on = values["teams"] == "true", values["play_on"] == "true"
    target = values["pawns_to_win"]
    alone, in_teams = ("up_to_six", "three_teams") if board is SIX_ARMS else ("players", "teams")
    yield _say(f"aim.{in_teams if has_teams else alone}", count=int(values["pawns"]))
    if board.goal < board.finish:
        yield _say("german.route", "german.wins", step=board.lap_end)
    else:
        yield _say("aim.route" if values["ramp"] == "open" else "aim.route_if_open", step=board.lap_end)
        if values["captor"] == "finishes":
            yield _say("aim.short_cut")
        wins = "aim.team_wins" if has_teams else "aim.wins"
        yield _say(f"{wins}_all") if target == "all" else _say(wins, count=int(target))
    if has_teams:
        yield _say("teams.partners")
        yield _about("partner") if values["roll_for_partner"] == "true" else _say("teams.skipped")
    if plays_on:
        yield _say("aim.play_on")
    if target != "all" and (has_teams or plays_on):
        yield _say("aim.spare_pawns")


def _turns(values: Values, board: Board) -> Iterator[str]:
    passing = "turns.may_pass" if values["may_pass"] == "true" else "turns.no_passing"
    if _has_hand(values):
        yield _say("turns.opening", "hand.moving")
        yield _about("two_dice" if values["dice"] == "2" else "banked")
        yield _say(passing, "hand.lost")
    else:
        yield _say("turns.opening", "turns.moving", passing)


def _entering(values: Values, board: Board) -> Iterator[str]:
    rolls = listed(english(f"common.roll.{face}") for face in values["entry_rolls"].split("+"))
    spent = "hand.entering" if _has_hand(values) else "entering.whole_roll"
    yield _say("entering.rolls", spent, rolls=rolls.capitalize())
    if board.has_duties:
        yield _about("duties")
    elif values["must_capture"] == "false":
        yield _say("entering.optional")
    if values["start_out"] != "0":
        yield _say("entering.head_start", count=int(values["start_out"]))
    if (tries := int(values["entry_tries"])) != 1:
        yield _say("german.tries" if board.one_to_a_square else "entering.tries", count=tries)


def _extra_rolls(values: Values, board: Board) -> Iterator[str]:
    earners = values["extra_roll_on"]
    if _has_hand(values):
        yield from _extra_rolls_after_hand(earners, values["dice"] == "2")
        return
    yield _say(f"extra.earned_by.{earners}")
    if "+" in earners:
        yield _say("extra.only_one")
    if "six" in earners:
        yield _say("extra.six_counts")
    if earners != "none" and values["third_six"] == "forfeit":
        yield _say("extra.third_six")


def _extra_rolls_after_hand(earners: str, has_two_dice: bool) -> Iterator[str]:
    if "six" in earners:
        yield _say("hand.double_six" if has_two_dice else "hand.banked_sixes")
    if others := earners.removeprefix("six").removeprefix("+"):
        yield _say(f"extra.earned_by.{others}")
    if others != ("none" if has_two_dice else ""):
        yield _say("hand.one_extra")


def _jumping(values: Values, board: Board) -> Iterator[str]:
    if stars := squares_in(board.stars):
        yield f"There are stars on steps {listed(stars, 'and')}."
        yield _about("stars")


def _meeting(values: Values, board: Board) -> Iterator[str]:
    blockades, safe = values["blockades"], values["safe_squares"]
    if board.one_to_a_square:
        passing = "topic.one_each.more" if values["goal_jumps"] == "true" else "german.passing"
        yield _say("topic.one_each.rule", passing, "german.capturing", "capturing.nowhere_safe")
    elif board.globes:
        globes = listed(squares_in(board.globes), "and")
        starts = listed(range(START + board.arm_length, board.lap_end, board.arm_length), "and")
        yield f"There are globes on steps {globes}, and the other colours start on your steps {starts}."
        yield _say("capturing.landing", "danish.capturing", "topic.globes.rule", "topic.pairs.rule")
        yield "A move that sends your pawn back is legal, and must be played if it is your only one."
        yield _say("topic.pairs.more")
    else:
        yield _say("capturing.landing")
        yield _say("blockades.off" if blockades == "off" else f"blockades.{blockades}.effect")
        if blockades in ("wall", "loose"):
            yield _say(f"blockades.{blockades}.moving")
        safety = "capturing.nowhere_safe" if safe == "none" else f"safety.{safe}"
        yield _say(safety, squares=board.star_offset)
        if blockades == "wall" and safe != "none":
            yield _say("safety.wall")
        if _may_spare(values):
            yield _say("capturing.exception")


def _captors(values: Values, board: Board) -> Iterator[str]:
    if values["captor"] == "finishes":
        yield _about("captor")
    if _may_spare(values):
        yield _about("die_left")
    if values["must_capture"] == "true":
        yield _about("must_capture")
        if board.has_duties:
            yield _say("german.duties_first")


def _shut_ramp(values: Values, board: Board) -> Iterator[str]:
    if values["ramp"] == "after_capture":
        yield _about("shut_ramp")
        if values["teams"] == "true":
            yield _say("teams.own_ramp")
            if values["play_on"] == "true":
                yield _say("teams.no_rival_left")
        yield _say("finishing.gap", step=GAP_STEP)


def _finishing(values: Values, board: Board) -> Iterator[str]:
    if board.goal < board.finish:
        yield f"The start is step {START}, and the goal row is steps {board.goal} to {board.finish}."
        yield _about("goal_row")
        if values["goal_jumps"] == "false":
            yield _say("german.no_jumps")
        return
    yield f"The start is step {START}, the ramp begins on step {board.lap_end + 1},"
    yield f"and the finish is step {board.finish}."
    if values["ramp"] == "after_capture":
        yield _say("finishing.once_open")
    yield _say(f"finishing.{values['finish']}.how", last=board.finish - board.lap_end)
    if values["finish"] == "bounce" and board is SIX_ARMS:
        yield _say("finishing.short_bounce")
