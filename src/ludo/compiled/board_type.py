"""Gives each board a Numba type of its own, so that compiled code reads the board's numbers as constants."""

from typing import Any

import numpy as np
from numba import extending, types
from numba.core.typing.templates import AttributeTemplate

from ludo.compiled.cache import BOARD_TYPE_PREFIX
from ludo.core.boards import BOARDS, Board

_extending: Any = extending


class _BoardType(types.Type):
    def __init__(self, board_name: str) -> None:
        self.board_name = board_name
        super().__init__(BOARD_TYPE_PREFIX + board_name)


def board_of(board_type: Any) -> Board:
    """The board for which a function is being compiled."""
    return BOARDS[board_type.board_name]


def _constant(board_type: _BoardType, attribute: str) -> tuple[Any, Any]:
    """A number, a truth value or a table of numbers, with its type."""
    value = getattr(board_of(board_type), attribute)
    if isinstance(value, tuple):
        table = np.array(value, np.int64)
        return table, types.Array(types.int64, table.ndim, "C", readonly=True)
    return value, types.boolean if isinstance(value, bool) else types.int64


@_extending.infer_getattr
class _Attributes(AttributeTemplate):
    key = _BoardType

    def generic_resolve(self, board_type: _BoardType, attribute: str) -> Any:  # type: ignore[override]
        return _constant(board_type, attribute)[1]


@_extending.lower_getattr_generic(_BoardType)  # type: ignore[untyped-decorator]
def _read(context: Any, builder: Any, board_type: _BoardType, board: Any, attribute: str) -> Any:
    value, value_type = _constant(board_type, attribute)
    return context.get_constant_generic(builder, value_type, value)


# The type says everything, so the value holds nothing.
_TYPES = {board: _BoardType(name) for name, board in BOARDS.items()}
_extending.typeof_impl.register(Board)(lambda board, _: _TYPES[board])
_extending.register_model(_BoardType)(_extending.models.OpaqueModel)
_extending.unbox(_BoardType)(lambda _, board, c: _extending.NativeValue(c.context.get_dummy_value()))
