"""What the page offers when a game is set up."""

from collections.abc import Sequence

from ludo.core.boards import BOARDS
from ludo.core.color import COLORS
from ludo.core.names import NAME_LENGTH
from ludo.core.records.reading import RECORD_BYTES
from ludo.core.rules import PRESETS, VALUES

# Where a switch can take more values than a picker should offer.
_USUAL_VALUES = {
    "pawns_to_win": ["all", "1", "2", "3"],
    "entry_rolls": ["6", "1+6", "5+6", "1+2+3+4+5+6"],
    "extra_roll_on": ["six", "six+capture", "six+finish", "six+capture+finish", "none"],
}


def catalog_view(bots: Sequence[str], reactions: Sequence[str] = ()) -> dict[str, object]:
    return {
        "boards": {
            name: {"colors": COLORS[: board.seats], "allowed": board.allowed}
            for name, board in BOARDS.items()
        },
        "presets": PRESETS,
        "switches": {name: _USUAL_VALUES.get(name, list(values)) for name, values in VALUES.items()},
        "bots": bots,
        "reactions": reactions,
        "limits": {"name_length": NAME_LENGTH, "record_bytes": RECORD_BYTES},
    }
