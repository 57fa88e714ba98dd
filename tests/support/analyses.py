"""How long the server may take over a hint, a replay or a review."""

from ludo.server.worker_pool import ATTEMPTS
from ludo.server.workers import LANES

LONGEST_SECONDS = max(lane.wait_seconds + ATTEMPTS * lane.run_seconds for lane in LANES)
