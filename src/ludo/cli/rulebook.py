"""Which messages of the rulebook apply, as the page's js/rules/sections.js chooses them.

The page has diagrams, so only the sentences that give step numbers in their place are written here.
"""

from collections.abc import Iterator, Mapping

from ludo.core.boards import SIX_ARMS, Board
from ludo.core.boards.board import START, squares_in
from ludo.core.rules import Rules
from ludo.core.text import listed
from ludo.english import english

Values = Mapping[str, str]


def rules_words(rules: Rules) -> str:
    """The rule string with a space after each comma, so that a long one wraps between switches."""
    return str(rules).replace(",", ", ")


def paragraphs(rules: Rules, board: Board) -> list[str]:
    topics = (_aim, _turns, _entering, _extra_rolls, _jumping, _meeting, _finishing)
    return [words for topic in topics if (words := " ".join(topic(rules.switches, board)))]


def _say(*keys: str, **values: object) -> str:
    return " ".join(english(f"rules.{key}", **values) for key in keys)


def _aim(values: Values, board: Board) -> Iterator[str]:
    has_teams, plays_on = values["teams"] == "true", values["play_on"] == "true"
    target = values["pawns_to_win"]
    alone, in_teams = ("up_to_six", "three_teams") if board is SIX_ARMS else ("players", "teams")
    yield _say(f"aim.{in_teams if has_teams else alone}", count=int(values["pawns"]))
    if board.goal < board.finish:
        yield _say("german.route", "german.wins", step=board.lap_end)
    else:
        yield _say("aim.route", step=board.lap_end)
        wins = "aim.team_wins" if has_teams else "aim.wins"
        yield _say(f"{wins}_all") if target == "all" else _say(wins, count=int(target))
    if has_teams:
        yield _say("teams.partners", "teams.skipped")
    if plays_on:
        yield _say("aim.play_on")
    if target != "all" and (has_teams or plays_on):
        yield _say("aim.spare_pawns")


def _turns(values: Values, board: Board) -> Iterator[str]:
    passing = "turns.may_pass" if values["may_pass"] == "true" else "turns.no_passing"
    yield _say("turns.opening", "turns.moving", passing)


def _entering(values: Values, board: Board) -> Iterator[str]:
    rolls = listed(english(f"common.roll.{face}") for face in values["entry_rolls"].split("+"))
    yield _say("entering.rolls", "entering.whole_roll", rolls=rolls.capitalize())
    yield _say("topic.duties.rule", "topic.duties.more") if board.has_duties else _say("entering.optional")
    if values["start_out"] != "0":
        yield _say("entering.head_start", count=int(values["start_out"]))
    if (tries := int(values["entry_tries"])) != 1:
        yield _say("german.tries" if board.one_to_a_square else "entering.tries", count=tries)


def _extra_rolls(values: Values, board: Board) -> Iterator[str]:
    earners = values["extra_roll_on"]
    yield _say(f"extra.earned_by.{earners}")
    if "+" in earners:
        yield _say("extra.only_one")
    if "six" in earners:
        yield _say("extra.six_counts")
    if earners != "none" and values["third_six"] == "forfeit":
        yield _say("extra.third_six")


def _jumping(values: Values, board: Board) -> Iterator[str]:
    if stars := squares_in(board.stars):
        yield f"There are stars on steps {listed(stars, 'and')}."
        yield _say("topic.stars.rule", "topic.stars.more")


def _meeting(values: Values, board: Board) -> Iterator[str]:
    blockades, safe = values["blockades"], values["safe_squares"]
    if board.one_to_a_square:
        yield _say("topic.one_each.rule", "topic.one_each.more", "german.capturing", "capturing.nowhere_safe")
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
        if blockades == "wall":
            yield _say("blockades.wall.moving")
        safety = "capturing.nowhere_safe" if safe == "none" else f"safety.{safe}"
        yield _say(safety, squares=board.star_offset)
        if blockades == "wall" and safe != "none":
            yield _say("safety.wall")


def _finishing(values: Values, board: Board) -> Iterator[str]:
    if board.goal < board.finish:
        yield f"The start is step {START}, and the goal row is steps {board.goal} to {board.finish}."
        yield _say("topic.goal_row.rule", "topic.goal_row.more")
        return
    yield f"The start is step {START}, the ramp begins on step {board.lap_end + 1},"
    yield f"and the finish is step {board.finish}."
    yield _say(f"finishing.{values['finish']}.how", last=board.finish - board.lap_end)
    if values["finish"] == "bounce" and board is SIX_ARMS:
        yield _say("finishing.short_bounce")
