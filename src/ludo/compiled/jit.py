"""Hands the plain rule functions to Numba."""

import inspect
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, overload, register_jitable

from ludo.compiled import policies
from ludo.compiled.cache import attach_cache
from ludo.core.boards import cross
from ludo.core.engine import dice, moves, state, turns

Function = TypeVar("Function", bound=Callable[..., Any])

# Reference counting of the state row would cost more than the rules themselves.
_RULE_OPTIONS: Any = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
# These have compiled forms of their own, below.
_REPLACED = (dice.unsigned, cross.route_of, moves.open_destinations)


def jitable(function: Function) -> Function:
    """Let compiled code call a function that allocates nothing. Python still calls it as it is."""
    register_jitable(**_RULE_OPTIONS)(function)
    return function


def subroutine(function: Function) -> Function:
    """The same for a function that is large or seldom called: a copy in each caller slows the compiler."""
    register_jitable(**_RULE_OPTIONS | {"forceinline": False})(function)
    return function


def jitable_module(module: ModuleType, subroutines: Collection[Callable[..., Any]] = ()) -> None:
    """The same for every function of a module that must itself load no Numba."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in _REPLACED:
            (subroutine if function in subroutines else jitable)(function)


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile an entry point on its first call, without the GIL, and cache it where that is possible."""

    def decorate(function: Function) -> Function:
        dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
        attach_cache(dispatcher, function)
        return cast(Function, dispatcher)

    return decorate


@intrinsic
def _pointer_to(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return numba.types.CPointer(array.dtype)(array), generate  # type: ignore[no-untyped-call]


# A contiguous row as a bare pointer, which spares each access the test for a negative index.
pointer_to = cast(Callable[[Any], state.State], _pointer_to)


# Numba wants these to have the signatures of the lambdas that they return.
@overload(dice.unsigned)
def _unsigned(value):  # type: ignore[no-untyped-def]
    return lambda value: np.uint64(value)


@overload(cross.route_of, jit_options=_RULE_OPTIONS)
def _route_of(seat):  # type: ignore[no-untyped-def]
    routes = np.array(cross.ROUTE_SQUARES, np.int64)
    return lambda seat: pointer_to(routes[seat])


@overload(moves.open_destinations, jit_options=_RULE_OPTIONS)
def _open_destinations(switches, die):  # type: ignore[no-untyped-def]
    table = np.array(moves.OPEN_DESTINATIONS, np.int64)
    return lambda switches, die: pointer_to(table[switches.finish, switches.entry_rolls >> die & 1, die])


_SUBROUTINES = (
    state.set_up,
    moves.choices_pawn_by_pawn,
    moves.capture,
    turns.take_place,
    policies.choose_easy,
    policies.choose_medium,
    policies.medium_score,
)
for _module in (cross, state, moves, turns, dice, policies):
    jitable_module(_module, _SUBROUTINES)
