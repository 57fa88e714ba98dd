import hashlib
from itertools import combinations_with_replacement

from ludo.bots.search.endgame import CERTAIN, TABLE_VERSION, pair_index
from ludo.core.boards.board import LAST_STEP

# When the indexing changes, raise TABLE_VERSION, add a line here and solve again. Never change a line.
DIGESTS = {1: "2563c96bd92a2a7c", 2: "2563c96bd92a2a7c"}


def test_the_indexing_is_that_of_its_version():
    indexes = [pair_index(list(pair), 0) for pair in combinations_with_replacement(range(LAST_STEP + 1), 2)]
    assert hashlib.sha256(repr((CERTAIN, indexes)).encode()).hexdigest()[:16] == DIGESTS[TABLE_VERSION]
