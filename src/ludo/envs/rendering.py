"""What `render` gives in each mode."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludo.core import drawing
from ludo.core.color import Color
from ludo.core.errors import SetupError, quoted
from ludo.core.position import Position, shut_ramps, switches_at
from ludo.core.text import listed

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}

_CELL = 32  # pixels
_PAPER, _LINE, _SAFE, _GLOBE, _INK = 255, 190, 215, 150, 30
_TINT = 0.35


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise SetupError(f"unknown render_mode {quoted(mode)}: choose {listed(METADATA['render_modes'])}")
    return mode


def rendered(mode: str | None, position: Position) -> Any:
    if mode == "rgb_array":
        rows = drawing.lay_out(position.pawns, switches_at(position), shut_ramps(position))
        return np.vstack([np.hstack([_picture(tile) for tile in row]) for row in rows])
    text = repr(position)
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None


def _rgb(color: Color) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(drawing.PALETTE[color][1:]), np.uint8)


def _picture(tile: drawing.Tile) -> NDArray[np.uint8]:
    """One cell. Pawns that share it are drawn smaller, in rows."""
    shade = _SAFE if drawing.STAR in tile.mark else _GLOBE if drawing.GLOBE in tile.mark else _PAPER
    pixels = np.full((_CELL, _CELL, 3), shade, np.uint8)
    if tile.color:
        pixels[:] = _TINT * _rgb(tile.color) + (1 - _TINT) * _PAPER
    if tile.mark == drawing.SHUT_RAMP:
        diagonal = np.eye(_CELL, dtype=bool)
        pixels[diagonal | diagonal[::-1]] = _INK
    if tile.is_path:
        pixels[[0, -1], :] = pixels[:, [0, -1]] = _LINE
    across = math.ceil(math.sqrt(len(tile.pawns)))
    for index, color in enumerate(tile.pawns):
        y, x = (np.indices((_CELL, _CELL)) + 0.5) * across / _CELL
        distance = np.hypot(x - index % across - 0.5, y - index // across - 0.5)
        pixels[distance < 0.43] = _INK
        pixels[distance < 0.37] = _rgb(color)
    return pixels
