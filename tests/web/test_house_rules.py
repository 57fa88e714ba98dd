"""Choosing rules that refuse others, and reading about them."""

import json
import re

import pytest
from playwright.sync_api import expect

from ludo import Rules
from ludo.core.rules import ALLOWED_WITH, PRESETS, VALUES
from tests.support.client import RemoteGame
from tests.web.browser import SHORT_PHONE
from tests.web.layout import is_in_sight, layout_faults

RULES_OF_DRAFTS = """async (drafts) => {
  const { rulesOf } = await import(new URL("home/draft.js", document.querySelector("[type=module]").src));
  const catalog = await (await fetch("/api/internal/catalog")).json();
  return drafts.map((draft) => rulesOf(draft, catalog));
}"""


def picker(visit, preset="classic", **changes):
    you = visit(SHORT_PHONE).open()
    you.page.evaluate(
        "draft => localStorage['ludo.draft'] = draft", json.dumps({"preset": preset, "changes": changes})
    )
    you.page.reload()
    you.use(you.button("House rules" + (f" ({len(changes)})" if changes else "")))
    return you, lambda label: you.sheet.get_by_label(label, exact=True)


def test_no_house_rules_on_any_game_make_rules_that_are_refused(visit):
    names = {rule.partition("=")[0] for rule in ALLOWED_WITH}.union(*ALLOWED_WITH.values(), ["goal_jumps"])
    choices = [(name, value) for name in sorted(names) for value in VALUES[name]]
    drafts = [
        {"board": switches["board"], "preset": preset, "changes": dict([first, second])}
        for preset, switches in PRESETS.items()
        for first in choices
        for second in choices
    ]
    for rules in set(visit().open().page.evaluate(RULES_OF_DRAFTS, drafts)):
        Rules(rules)


def test_a_choice_sets_aside_what_it_refuses_says_so_and_gives_it_back(visit):
    you, control = picker(visit, "stars", finish="ladder", may_pass="true")
    control("Dice").select_option("2")
    news = you.sheet.get_by_role("status")
    expect(news).to_have_text("That also changed: Third six, Finishing and Allow passing.")
    assert (is_in_sight(you.page, ".also-changed"), layout_faults(you.page)) == (True, [])
    expect(control("Finishing")).to_have_value("exact")
    expect(control("Finishing").locator(":disabled")).to_have_text("Ladder")
    expect(control("Allow passing")).to_be_disabled()
    expect(control("Allow passing")).to_have_accessible_description(
        re.compile("cannot be changed with “Dice: 2”")
    )
    control("Dice").select_option("1")
    expect(control("Finishing")).to_have_value("ladder")
    expect(control("Allow passing")).to_be_checked()
    control("Pawns").select_option("3")
    expect(news).to_be_empty()


def test_banking_sixes_brings_the_rule_that_it_needs_into_the_game(visit, client):
    you, control = picker(visit)
    you.use(control("Bank sixes"))
    you.use(you.button("Done"))
    you.use(you.button("Play"))
    you.wait_for_turn()
    assert "rules: third_six=forfeit,bank_sixes=true" in RemoteGame(client, you.game_id, "").record()


def test_rolling_for_a_partner_needs_teams_and_ends_with_them(visit):
    you, control = picker(visit, "teams", play_on="true")
    you.use(control("Roll for your partner"))
    expect(control("Play on")).not_to_be_checked()
    expect(control("Teams")).to_be_disabled()
    you.use(you.button("Done"))
    you.use(you.page.locator('[data-key="game-master"]'))
    expect(you.link("How to play")).to_have_attribute("href", "#/rules/master%2Cplay_on%3Dtrue")
    you.use(you.button("House rules (1)"))
    you.use(control("Roll for your partner"))
    expect(control("Teams")).to_be_checked()


@pytest.mark.parametrize(
    ("rules", "true", "false"),
    [
        (
            "nigerian",
            ["two dice together", "A double six", "A sum of dice", "one pawn of each", "with your last die"],
            ["A six earns", "Roll the die", "Allow passing", "Ladder", "sixes in a row", "are a blockade"],
        ),
        (
            "stars,bank_sixes=true",
            ["voids all three", "earns no other", "A capture or reaching the finish earns"],
            ["earlier moves stand", "A six, a capture", "Allow passing", "Ladder", "last die"],
        ),
        ("master", ["go round again", "step 58", "once your ramp is open"], ["one lap", "Ladder", "partner"]),
        (
            "teams,ramp=after_capture,must_capture=true,roll_for_partner=true/red,green,yellow,blue",
            ["you keep your turns", "does not open your partner", "must play one that does"],
            ["is skipped", "need not bring", "Allow passing"],
        ),
        (
            "german,must_capture=true,goal_jumps=false",
            ["No pawn may pass one", "duties come first"],
            ["any pawn may be passed", "A 4 passes"],
        ),
    ],
)
def test_how_to_play_is_true_of_the_rules(visit, rules, true, false):
    words = visit().open(f"rules/{rules}").page.locator(".rulebook").inner_text()
    assert [phrase for phrase in [*true, *false] if phrase in words] == true
