import pytest

from ludo import Rules
from ludo.cli.rulebook import paragraphs
from ludo.core.rules import PRESETS, VALUES
from tests.cli.running import ludo


def test_with_no_rules_it_shows_the_classic_ones_and_every_choice():
    output = ludo("rules", COLUMNS="80").stdout
    assert output.startswith("Rules: classic\n")
    assert {*PRESETS, *VALUES} <= set(output.split())
    assert max(map(len, output.splitlines())) <= 80


def test_it_words_the_rules_that_are_given():
    words = " ".join(ludo("rules", "quick,finish=bounce").stdout.split())
    for sentence in ("first with 2 pawns in the finish", "A 1 or 6 may bring", "third six", "surplus back"):
        assert sentence in words
    assert "Presets" not in words


@pytest.mark.parametrize("switch", VALUES)
def test_rules_that_differ_read_differently(switch):
    rules = {Rules(f"{switch}={value}") for value in VALUES[switch]}
    assert len({tuple(paragraphs(each)) for each in rules}) == len(rules)
