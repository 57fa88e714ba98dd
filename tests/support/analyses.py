"""How long the server may take over a hint, a replay or a review."""

from ludo.server.live.analysts import LANES
from ludo.server.live.workers import ATTEMPTS

LONGEST_SECONDS = max(lane.wait_seconds + ATTEMPTS * lane.run_seconds for lane in LANES)
