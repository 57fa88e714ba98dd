"""The layout test's checker finds each kind of fault, and lets a shortened name pass."""

import pytest

from tests.web.layout import is_in_sight, layout_faults

NAME = "Maximiliana Wolfeschlegel von Hohenstein"
SHORTENED = "overflow: hidden; white-space: nowrap; text-overflow: ellipsis"
AT_THE_TOP = "position: absolute; top: 0; margin: 0"
FAULTS = [
    ("cut", f'<p style="width: 60px; {SHORTENED}">Next mistake</p>'),
    ("cut", f'<bdi style="display: block; width: 60px; {SHORTENED}">الروبوت الأخضر المتوسط</bdi>'),
    ("cut", f'<p style="font: 16px monospace; width: calc(9ch - 1px); {SHORTENED}">Green bot</p>'),
    ("cut", f'<p style="width: 24px; {SHORTENED}">{NAME}</p>'),
    ("cut", '<p style="width: 70px; height: 20px; overflow: hidden">Pick a pawn to move</p>'),
    ("spills", '<p style="width: 20px; background: red">Download</p>'),
    ("spills", '<div style="width: 20px; border: 1px solid"><button>Pass</button></div>'),
    ("off the screen", '<p style="margin-left: -30px">Results</p>'),
    ("broken word", '<p style="width: 30px; overflow-wrap: anywhere">Yellow</p>'),
    ("overlap", f'<p style="{AT_THE_TOP}">One</p><p style="{AT_THE_TOP}">Two</p>'),
    ("covered", '<p>Under</p><div style="position: fixed; inset: 0; background: red"></div>'),
    ("cut in its field", '<input type="text" placeholder="Name for yellow" style="width: 50px">'),
    ("cut in its field", f'<input type="text" value="{NAME}" style="width: 40px; {SHORTENED}">'),
    ("cut in its field", '<select style="width: 40px"><option>Medium bot</option></select>'),
    ("cut in its field", f'<textarea rows="1" cols="5">{NAME}</textarea>'),
    ("scrolls sideways", '<p style="width: 200vw">Wide</p>'),
    ("scrolls sideways", '<div style="overflow: auto"><p style="width: 200vw">Wide</p></div>'),
    (
        "covers a pawn",
        '<div class="pawn"><svg class="sprite"><rect width="20" height="20"/></svg></div>'
        f'<p class="plate-note" style="{AT_THE_TOP}">Away</p>',
    ),
    (
        "cannot be scrolled clear",
        '<button>Rules</button><p style="position: sticky; margin-top: -15px; background: red">Play</p>',
    ),
]


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize(("kind", "markup"), FAULTS, ids=[kind for kind, _ in FAULTS])
def test_it_finds(page, kind, markup):
    page.set_content(markup)
    assert kind in [fault.split(":")[0] for fault in layout_faults(page, [NAME])]


def test_a_name_may_be_shortened(page):
    page.set_content(f'<p style="width: 90px; {SHORTENED}">{NAME}</p>')
    assert layout_faults(page, [NAME]) == []


def test_what_is_missing_or_below_the_fold_is_not_in_sight(page):
    page.set_content('<h1>Results</h1><p style="margin-top: 100vh">Replay</p>')
    assert [is_in_sight(page, part) for part in ("h1", "p", "button")] == [True, False, False]
