"""The catalogue and the page's source agree. These need no browser."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import ludo
from ludo import bots
from ludo.clubs import refusals as club_refusals
from ludo.coach.drawbacks import _WORDED_AS_REASONS
from ludo.coach.hints import GRADES
from ludo.coach.puzzles import LEVELS, THEMES
from ludo.coach.reviews import _LUCK_VERDICTS
from ludo.core.boards import BOARDS
from ludo.core.color import COLORS
from ludo.core.explain import Duty
from ludo.core.rules import PRESETS, VALUES
from ludo.device import browser as device_browser
from ludo.page.files import MANIFEST, NOTICES
from ludo.page.wording import FOLDER, english_messages
from ludo.service import refusals as server_refusals
from ludo.service.attendance import REACTIONS
from ludo.tables import refusals as table_refusals
from ludo.tables.devices import Loss
from ludo.tables.game_views import catalog_view
from tests.test_public_surface import drawback_kinds, reason_kinds
from tests.web.reading import SCRIPTS, calls_in, union, ways_in

MESSAGES = english_messages()
CALLS = {path.resolve(): list(calls_in(path)) for path in SCRIPTS.rglob("*.js")}

FACES = range(1, 7)
EXTRA_ROLLS = [
    "none",
    "six",
    "capture",
    "finish",
    "six+capture",
    "six+finish",
    "capture+finish",
    "six+capture+finish",
]
# The board is chosen by its picture, and not among the house rules.
SWITCHES = {name: values for name, values in VALUES.items() if name != "board"}
NUMBERED = [name for name, values in SWITCHES.items() if "1" in values and name != "entry_rolls"]
WORDED = {name: list(values) for name, values in SWITCHES.items() if "1" not in values} | {
    "extra_roll_on": EXTRA_ROLLS
}
OFFERED = [
    (name, value)
    for name, values in catalog_view(bots.NAMES)["switches"].items()
    for value in values
    if name in SWITCHES and "true" not in values and not (name in NUMBERED and value.isdigit())
]
UNUSUAL = [(name, value) for name in WORDED for value in WORDED[name] if value != PRESETS["classic"][name]]
DRAWBACK_VARIANTS = {
    "in_reach": [".front", ".middle", ".rear", ".only", ".new"],
    "pursued": [".front", ".middle", ".rear", ".only"],
    "breaks_pair": [".blockade", ".shield", ".pair"],
    "misses_pair": [".blockade", ".shield", ".pair"],
}

# The codes from which the page builds keys, under the keys that it builds from them.
CODES = {
    "backup.fault.{}": union("FileFault"),
    "club.mark.{}": union("GameMark"),
    "coach.drawback.{}": [
        kind + variant
        for kind in drawback_kinds()
        if kind not in _WORDED_AS_REASONS
        for variant in DRAWBACK_VARIANTS.get(kind, [""])
    ],
    "coach.grade.{} review.graded.{}": GRADES,
    "coach.move.{} move.choice.{} move.choice.{}.detail": union("Way"),
    "coach.move.pawn.{}": ["front", "middle", "rear"],
    "coach.reason.{}": [*reason_kinds(), "makes_shield", "breaks_shield"],
    "common.board.{} room.board.{} rules.entering.caption.{}": BOARDS,
    "common.bot.{}": bots.NAMES,
    "common.color.{} common.color.{}.bot common.color.{}.in_sentence common.color.{}.named": COLORS,
    "common.ordinal.{}": ["zero", "one", "two", "few", "many", "other"],
    "common.preset.{}.changed common.preset.{}.rules home.preset.{}.help home.preset.{}.label": PRESETS,
    "common.roll.{} move.face.{} rules.entering.first_roll.{}": FACES,
    "device.failure.{}": union("Failure"),
    "dice.fault.{}": union("Breach"),
    "dice.limit.{}": union("Limit"),
    "dice.title.{}": [*union("AllProven"), *union("SomeUnproven"), "mismatch"],
    "evening.status.{}": union("TableStatus"),
    "evening.tie.{}": union("TieBreak"),
    "move.aside.{}.label move.aside.{}.told": union("Aside"),
    "move.choice.pawn.{}": union("Rank"),
    "move.guard.{} move.guard.{}.of": ["globe", "pair"],
    "move.duty.{}.label move.duty.{}.told": get_args(Duty),
    "move.label.{} move.told.{}": union("Way") + union("OtherOutcome"),
    "practice.cue.{}": union("Cue"),
    "practice.lesson.{}.done practice.lesson.{}.title": union("LessonName"),
    "puzzles.level.{}": LEVELS,
    "puzzles.theme.{}": THEMES,
    "results.figure.{}": union("ShownFigure"),
    "review.line.{}": union("AccountLine"),
    "review.verdict.{}": _LUCK_VERDICTS,
    "room.reaction.{}.label room.reaction.{}.picture": REACTIONS,
    "room.loss.{}": get_args(Loss),
    "room.seat.{}.change room.seat.{}.gone room.seat.{}.title": COLORS,
    "rules.blockades.{}.caption rules.blockades.{}.effect rules.blockades.{}.moving": VALUES[
        "blockades"
    ].keys()
    - {"off"},
    "rules.extra.earned_by.{}": EXTRA_ROLLS,
    "rules.finishing.{}.caption rules.finishing.{}.how": VALUES["finish"],
    "rules.topic.{}.caption rules.topic.{}.more rules.topic.{}.rule rules.topic.{}.title": union("Topic"),
    "settings.speed.{}": union("Speed"),
    "settings.theme.{}": union("Theme"),
    "settings.toggle.{}.help settings.toggle.{}.label": union("Toggle"),
    "switch.{}.chip": NUMBERED,
    "switch.{}.chip.{}": UNUSUAL,
    "switch.{}.help switch.{}.label": SWITCHES,
    "switch.{}.option.{}": OFFERED,
}
CODES_BY_KEY = {key: codes for keys, codes in CODES.items() for key in keys.split()}
REFUSAL = "refusal.{}"
# The further places that js/refusals.js fills from a value.
ALSO_FROM = {"color": "Color", "colors": "all_colors", "needs": "rolls"}


def sent_with_refusals():
    """Each reason in the Python source, with the names of the values that are always sent with it."""
    listed = [
        *table_refusals.REASONS.items(),
        *server_refusals.REASONS.items(),
        *club_refusals.REASONS.items(),
        *device_browser.REASONS.items(),
    ]
    sent = {reason: set(re.findall(r"\{(\w+)", sentence)) for reason, (_, sentence) in listed}
    for path in Path(ludo.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_error = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Error")
            given = {keyword.arg: keyword.value for keyword in node.keywords} if is_error else {}
            if isinstance(reason := given.pop("reason", None), ast.Constant):
                sent[reason.value] = sent.get(reason.value, set(given)) & set(given)
    return sent


SENT = sent_with_refusals()


def keys_of(call):
    """Each key that a call can come to."""
    if "{}" not in call.key:
        keys = [call.key]
    else:
        codes = SENT if call.key == REFUSAL else CODES_BY_KEY[call.key]
        keys = [call.key.format(*code if isinstance(code, tuple) else [code]) for code in codes]
    return [*keys, *(f"{key}.you" for key in keys if "player" in call.values)]


def places_of(key):
    """A message with plural forms needs a count, whether or not it shows it."""
    message = MESSAGES[key]
    return set(re.findall(r"\{(\w+)\}", message if isinstance(message, str) else "{count}" + str(message)))


def all_calls():
    return {call for calls in CALLS.values() for call in calls}


def test_every_key_that_the_page_uses_has_a_message():
    assert {key for call in all_calls() for key in keys_of(call)} - MESSAGES.keys() == set()


def test_every_message_is_used():
    used = {key for call in all_calls() for key in keys_of(call)}
    assert MESSAGES.keys() - used - {*NOTICES.values(), *MANIFEST.values()} == set()


def test_a_call_gives_the_places_of_its_messages_and_no_others():
    for call in all_calls():
        if call.key != REFUSAL:
            assert call.values == {place for key in keys_of(call) for place in places_of(key)}, call.key


def test_a_refusal_has_no_place_that_the_server_does_not_send():
    for reason, names in SENT.items():
        fillable = names | {ALSO_FROM[name] for name in names & ALSO_FROM.keys()}
        assert places_of(REFUSAL.format(reason)) <= fillable, reason


def test_a_module_uses_only_sections_that_have_loaded_on_every_way_to_it():
    ways = ways_in((SCRIPTS / "main.js").resolve(), frozenset({"common"}))
    ways |= ways_in((SCRIPTS / "device/worker/main.js").resolve(), frozenset())
    assert {path for path, _ in ways} == CALLS.keys()
    for path, loaded in ways:
        assert {call.key.partition(".")[0] for call in CALLS[path]} <= loaded, path


def test_the_keys_are_sorted_and_each_is_there_once():
    written = re.findall(r'^msgctxt "(.*)"', (FOLDER / "en.po").read_text(encoding="utf-8"), re.MULTILINE)
    leading = {*NOTICES.values(), *MANIFEST.values()}
    assert written == sorted(MESSAGES, key=lambda key: (key not in leading, key))


@pytest.mark.parametrize("key", [*NOTICES.values(), *MANIFEST.values()])
def test_what_index_html_says_without_a_catalogue_is_as_in_it(key):
    assert MESSAGES[key] in (FOLDER.parent / "index.html").read_text(encoding="utf-8")
