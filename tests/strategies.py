"""Hypothesis strategies for whole games."""

from hypothesis import strategies as st

from ludo.core.boards import BOARDS, SIX_ARMS
from ludo.core.color import COLORS
from ludo.core.rules import ALLOWED_WITH, JOINED_SWITCHES, VALUES

seeds = st.integers(0, 2**64 - 1)


@st.composite
def tables(draw, boards=tuple(BOARDS)):
    """(players, rule string), over every combination of switches on each of the boards named."""
    board = BOARDS[draw(st.sampled_from(boards))]
    pawns = draw(st.sampled_from([4, 3, 2, 1]))
    values = {
        "board": "cross" if board is SIX_ARMS else board.name,
        "pawns": pawns,
        "start_out": draw(st.integers(0, pawns)),
        "pawns_to_win": draw(st.integers(1, pawns)),
    }
    values |= {switch: draw(st.sampled_from(allowed)) for switch, allowed in board.allowed.items()}
    for switch in JOINED_SWITCHES:
        words = st.lists(st.sampled_from([word for word in VALUES[switch] if word != "none"]), unique=True)
        values[switch] = "+".join(draw(words)) or ("none" if "none" in VALUES[switch] else "6")
    for switch, known in VALUES.items():
        if switch not in values:
            values[switch] = draw(st.sampled_from(list(known)))
    # Left to themselves, the switches that refuse others would crowd those out.
    for setting, needs in draw(st.permutations(list(ALLOWED_WITH.items()))):
        switch, value = setting.split("=")
        if values[switch] == value and draw(st.booleans()):
            for other, allowed in needs.items():
                if values[other] not in allowed:
                    values[other] = draw(st.sampled_from(allowed))
        elif values[switch] == value:
            values[switch] = next(iter(VALUES[switch]))
    fewest = board.seats if values["teams"] == "true" else 2
    players = draw(st.lists(st.sampled_from(COLORS[: board.seats]), min_size=fewest, unique=True))
    if board is SIX_ARMS and set(players) <= set(COLORS[:4]):
        players.append(draw(st.sampled_from(COLORS[4:])))
    return players, ",".join(f"{switch}={value}" for switch, value in values.items())
