"""The main screens fit the smallest phone in German and Arabic. The pseudo-language takes the whole tour."""

import pytest

from tests.web.layout import Inspector
from tests.web.main_screens import main_screens
from tests.web.rooms import MANUAL
from tests.web.test_layout import NAMES


@pytest.mark.parametrize("speech", ["de", "ar"], indirect=True)
def test_the_main_screens(friend, client):
    you, inspector = friend({}, settings=MANUAL), Inspector(NAMES.values())
    for screen, ready in main_screens(you, client, NAMES):
        inspector.look(you, screen, ready)
    assert not inspector.faults, "\n".join(inspector.faults)
