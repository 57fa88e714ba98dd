import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from ludo.core.color import Color
from ludo.service import codec
from ludo.service.log import DamagedGameError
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
def test_an_event_is_written_and_read_as_pydantic_does(kind, data):
    """Which is how the first releases stored it."""
    fields = dict.fromkeys(kind.__dataclass_fields__, ...) | {"at": st.floats(0, 2e9)}
    event = data.draw(st.builds(kind, **fields))
    ours, theirs = codec.to_json(event), TypeAdapter(kind).dump_json(event).decode()
    assert ours.isascii()
    assert json.loads(ours) == json.loads(theirs)
    assert codec.event_of(theirs) == TypeAdapter(kind).validate_json(ours) == event
    # Equal values of other types, such as a string for a colour, would fail later.
    assert repr(codec.event_of(theirs)) == repr(TypeAdapter(kind).validate_json(theirs))


def test_an_event_stored_before_a_field_was_added_takes_its_default():
    assert codec.event_of('{"at":1.5,"type":"ended"}').color is None


@pytest.mark.parametrize(
    "body",
    [
        "noise",
        "[]",
        '{"at":1,"type":"spoilt"}',
        '{"at":1,"type":"roll","color":"red"}',
        '{"at":1,"type":"roll","color":"pink","die":3}',
        '{"at":1,"type":"roll","color":"red","die":"3"}',
        '{"at":null,"type":"undo"}',
        '{"at":1,"type":"seat","color":"red","seat":["robot",null,null]}',
    ],
)
def test_a_body_that_is_no_event_is_called_damaged(body):
    with pytest.raises(DamagedGameError):
        codec.events_of("game", [body])
