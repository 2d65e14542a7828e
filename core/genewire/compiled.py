"""How kernels are compiled, and the arithmetic that they share."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import config, njit, types
from numba.core import caching, event
from numba.extending import intrinsic

from genewire.arrays import Floats
from genewire.kernel_cache import kernel_cache, use

Function = TypeVar("Function", bound=Callable[..., Any])

# Without nogil, a kernel would block the thread that renews a worker's lease.
OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Tells Numba where a kernel is kept."""

    def get_cache_path(self) -> str:
        return str(kernel_cache(Path(self._py_file)))

    def ensure_cache_path(self) -> None:
        use(Path(self.get_cache_path()))
        super().ensure_cache_path()


def kernel(function: Function) -> Function:
    """Compile a top-level function, and keep the machine code on disk."""
    # Numba reads this as it decorates. The user's own kernels keep their usual place.
    usual = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator,InTreeCacheLocator,UserWideCacheLocator"
    try:
        return cast(Function, njit(cache=True, **OPTIONS)(function))
    finally:
        config.CACHE_LOCATOR_CLASSES = usual


def on_first_compilation(announce: Callable[[], None]) -> None:
    """Call `announce` if a kernel turns out not to be on disk."""
    once = cache(announce)
    members = {"on_start": lambda *_: once(), "on_end": lambda *_: None}
    event.register("numba:compile", type("Announcer", (event.Listener,), members)())


def step(function: Function) -> Function:
    """Compile a part of a kernel that allocates nothing, and so counts no references."""
    return cast(Function, njit(_nrt=False, no_cpython_wrapper=True, **OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A `step` so short, or called so often, that passing its arguments would cost the most."""
    compile_ = njit(_nrt=False, no_cpython_wrapper=True, forceinline=True, **OPTIONS)
    return cast(Function, compile_(function))


def summing(function: Function) -> Function:
    """A `step` whose sums may be taken in any fixed order, which lets them vectorise."""
    freedom = {"reassoc", "contract"}
    return cast(
        Function, njit(_nrt=False, no_cpython_wrapper=True, fastmath=freedom, **OPTIONS)(function)
    )


def view(function: Function) -> Function:
    """Compile an accessor into its callers, since a `step` cannot return an array."""
    return cast(Function, njit(inline="always")(function))


def _reinterpret(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.bitcast(arguments[0], context.get_value_type(signature.return_type))


def _type_bits_of(typing_context: Any, value: Any) -> Any:
    return types.int64(types.float64), _reinterpret


def _type_float_of(typing_context: Any, bits: Any) -> Any:
    return types.float64(types.int64), _reinterpret


_bits_of = intrinsic(_type_bits_of)
_float_of = intrinsic(_type_float_of)

_SQRT_HALF_BITS = int(np.float64(np.sqrt(0.5)).view(np.int64))
_LOG_2 = float(np.log(2.0))


@inlined
def vector_log(value: float) -> float:
    """The logarithm of a positive number, to 1e-13, in a form that loops can vectorise.

    With value = m 2^e and s = (m - 1) / (m + 1), log m = 2 (s + s^3/3 + s^5/5 + ...).
    """
    bits = _bits_of(value)
    exponent = (bits - _SQRT_HALF_BITS) >> 52
    mantissa = _float_of(bits - (exponent << 52))
    s = (mantissa - 1.0) / (mantissa + 1.0)
    z = s * s
    z2 = z * z
    low = (1.0 + z * (1 / 3)) + z2 * (1 / 5 + z * (1 / 7))
    high = (1 / 9 + z * (1 / 11)) + z2 * (1 / 13 + z * (1 / 15))
    return np.int32(exponent) * _LOG_2 + 2.0 * s * (low + z2 * z2 * high)


@step
def largest(values: Floats) -> int:
    """The index of the first largest value. Floats are compared as integers, which vectorises."""
    top = _ordered(values[0])
    for index in range(values.size):
        top = max(top, _ordered(values[index]))
    first = values.size
    for index in range(values.size):
        first = min(first, index if _ordered(values[index]) == top else values.size)
    return first


@inlined
def _ordered(value: float) -> int:
    bits = _bits_of(value)
    return bits ^ ((bits >> 63) & 0x7FFF_FFFF_FFFF_FFFF)


def _count_trailing_zeros(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], context.get_constant(types.boolean, False))


def _type_lowest_bit(typing_context: Any, bits: Any) -> Any:
    return types.int64(types.uint64), _count_trailing_zeros


lowest_bit = intrinsic(_type_lowest_bit)


def _count_ones(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _type_count_bits(typing_context: Any, bits: Any) -> Any:
    return types.uint64(types.uint64), _count_ones


count_bits = intrinsic(_type_count_bits)
