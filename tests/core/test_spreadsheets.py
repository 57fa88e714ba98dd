import pytest

from ludo.core.spreadsheets import as_text


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", '"=', "\uff1d", "\u00a0+"])
@pytest.mark.parametrize("before", ["", "a;", ";", "a\t", "\t", "\r", "a\n"])
def test_a_formula_is_disarmed_wherever_a_cell_may_begin(before, start):
    assert as_text(f"{before}{start}1+1") == f"{before}'{start}1+1"


@pytest.mark.parametrize("text", ["", "Anne-Marie", "a; b", "MyBot,caution=-2", 'Zoë, "Z"', "12"])
def test_other_text_is_left_as_it_is(text):
    assert as_text(text) == text
