"""Time and memory to read and write a record, by its length: python benchmarks/records.py"""

import sys
import time
import tracemalloc
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from ludo import Game, LudoError
from ludo.core.records.reading import RECORD_BYTES
from tests.support.records import endless_record

USUAL_ROLLS = 400


def seconds_for(record: str) -> float:
    began = time.process_time()
    Game.from_record(record).record()
    return time.process_time() - began


def main() -> None:
    print(f"{'rolls':>7} {'bytes':>8} {'ms':>8} {'peak MB':>8} {'us a roll':>10} {'kB a roll':>10}")
    for rolls in (USUAL_ROLLS, 10 * USUAL_ROLLS, 100 * USUAL_ROLLS):
        record = endless_record(rolls)
        seconds = min(seconds_for(record) for _ in range(5))
        tracemalloc.start()
        seconds_for(record)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        each = f"{seconds / rolls * 1e6:10.1f} {peak / rolls / 1e3:10.2f}"
        print(f"{rolls:7} {len(record):8} {seconds * 1e3:8.1f} {peak / 1e6:8.2f} {each}")
    oversize = "#" * (RECORD_BYTES + 1)
    began = time.perf_counter()
    try:
        Game.from_record(oversize)
    except LudoError as error:
        print(f"Refused in {(time.perf_counter() - began) * 1e3:.2f} ms: {error}")


if __name__ == "__main__":
    main()
