"""Hypothesis strategies for whole games."""

from hypothesis import strategies as st

from ludo import Color
from ludo.core.rules import JOINED_SWITCHES, VALUES

seeds = st.integers(0, 2**64 - 1)


@st.composite
def tables(draw):
    """(players, rule string), over every combination of switches."""
    pawns = draw(st.sampled_from([4, 3, 2, 1]))
    values = {
        "pawns": pawns,
        "start_out": draw(st.integers(0, pawns)),
        "pawns_to_win": draw(st.integers(1, pawns)),
    }
    for switch in JOINED_SWITCHES:
        words = st.lists(st.sampled_from([word for word in VALUES[switch] if word != "none"]), unique=True)
        values[switch] = "+".join(draw(words)) or ("none" if "none" in VALUES[switch] else "6")
    for switch, known in VALUES.items():
        if switch not in values:
            values[switch] = draw(st.sampled_from(list(known)))
    fewest = 4 if values["teams"] == "true" else 2
    players = draw(st.lists(st.sampled_from(Color), min_size=fewest, unique=True))
    return players, ",".join(f"{switch}={value}" for switch, value in values.items())
