"""The game itself: board, rules, positions, dice and records. No I/O."""

import sys

from ludo.core.engine import state
from ludo.core.records import proof, record

# A pickle names each class by its module, and those of version 1.0 look for these three here.
sys.modules.update({"ludo.core.state": state, "ludo.core.proof": proof, "ludo.core.record": record})
