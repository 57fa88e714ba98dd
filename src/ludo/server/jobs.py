"""What the analysis workers do. Each job takes text and gives JSON, so little has to be pickled."""

from pydantic_core import to_json

from ludo.core.reading import read_record
from ludo.server.shapes import replay_shape


def replay(record: str | bytes) -> bytes:
    return to_json(replay_shape(read_record(record)))
