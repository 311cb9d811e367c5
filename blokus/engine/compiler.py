"""How the hot path is compiled, and the memory that it works on."""

import hashlib
import mmap
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.types import unliteral
from numpy.typing import DTypeLike, NDArray

from gameportal.core.home import data_directory

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]
# One element of a structured array. Kernels get it by reference and read its fields by name.
Struct = Any

_CACHE_LINE = 64
_LARGE = 1024


def _cache_directory() -> Path:
    """numba misses a change in a function's callees, so each version of the source has its own."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    root = os.environ.get("NUMBA_CACHE_DIR") or data_directory() / "engine-cache"
    return Path(root) / digest[:12]


_CACHE = str(_cache_directory())
# Without numba's runtime nothing can be allocated, and no array is reference-counted.
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Compiled code that Python calls."""
    numba.config.CACHE_DIR = _CACHE
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compiled code that only other compiled code calls."""
    compile_ = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
    compiled = compile_(function)
    # Otherwise numba compiles it again for each constant that it is called with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template([*map(unliteral, kinds)], named)
    return cast(Function, compiled)


def intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM instructions."""
    return cast(Callable[..., Any], numba.extending.intrinsic(typer))


def layout(**fields: Any) -> np.dtype[Any]:
    """A packed struct. Large ones are padded, so that what follows them stays aligned."""
    size = np.dtype(list(fields.items())).itemsize
    if size > _LARGE and size % _CACHE_LINE:
        fields["padding"] = np.uint8, -size % _CACHE_LINE
    return np.dtype(list(fields.items()))


def new_struct(dtype: np.dtype[Any]) -> Struct:
    """Zeroed, and aligned so that vector loads do not straddle cache lines."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)[0]


def new_table(length: int, dtype: DTypeLike) -> Array:
    """Zeroed. The system gets the memory back afterwards, whereas malloc would hoard it."""
    memory = mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    # Large pages make scattered reads quicker, where the system has them.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, dtype)
