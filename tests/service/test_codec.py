import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo.core.color import Color
from ludo.server.storage import serializing
from ludo.service import codec
from ludo.tables.events import Event
from ludo.tables.table import ClubTie, Score

# Left to itself, Hypothesis would also try kinds of mapping that no table makes.
st.register_type_strategy(Score, st.builds(Score, st.integers(), st.from_type(dict[Color, int])))
st.register_type_strategy(
    ClubTie, st.builds(ClubTie, members=st.from_type(dict[Color, str]), round=..., is_final=...)
)


@pytest.mark.parametrize("kind", get_args(Event))
@settings(max_examples=15, deadline=None, derandomize=True)
@given(data=st.data())
def test_the_device_and_the_server_store_an_event_alike_and_read_each_others(kind, data):
    fields = dict.fromkeys(kind.__dataclass_fields__, ...) | {"at": st.floats(0, 2e9)}
    event = data.draw(st.builds(kind, **fields))
    ours, theirs = codec.body_of(event), serializing.body_of(event)
    assert json.loads(ours) == json.loads(theirs)
    assert codec.event_of(theirs) == serializing.event_of(ours) == event
    # Equal values of other types, such as a string for a colour, would fail later.
    assert repr(codec.event_of(theirs)) == repr(serializing.event_of(theirs))


def test_an_event_stored_before_a_field_was_added_takes_its_default():
    assert codec.event_of('{"at":1.5,"type":"ended"}').color is None
