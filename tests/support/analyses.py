"""How long the server may take over a hint, a replay or a review."""

from ludo.server.worker_pool import ATTEMPTS
from ludo.server.workers import POOLS

LONGEST_SECONDS = max(pool.wait_seconds + ATTEMPTS * pool.run_seconds for pool in POOLS.values())
