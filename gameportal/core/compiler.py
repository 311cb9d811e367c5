"""How the engines are compiled, and the memory that they work on. It loads numba."""

import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.types import unliteral
from numpy.typing import NDArray

from gameportal.core.home import data_directory

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]
# One element of a structured array. Kernels get it by reference and read its fields by name.
Struct = Any

_CACHE_LINE = 64
_LARGE = 1024
# Without numba's runtime nothing can be allocated, and no array is reference-counted.
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
# numba has one setting for its cache, and the worker loads each game's engine in its own thread.
_CACHE_SETTING = threading.Lock()


def kernel_decorator(*folders: Path) -> Callable[[Function], Function]:
    """Marks compiled code that Python calls. A change in the folders compiles it again."""
    directory = str(_cache_directory(folders))

    def kernel(function: Function) -> Function:
        with _CACHE_SETTING:
            numba.config.CACHE_DIR = directory
            return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))

    return kernel


def _cache_directory(folders: tuple[Path, ...]) -> Path:
    """numba misses a change in a function's callees, so each version of the source has its own."""
    sources = [Path(__file__), *sorted(path for folder in folders for path in folder.rglob("*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    root = os.environ.get("NUMBA_CACHE_DIR") or data_directory() / "engine-cache"
    return Path(root) / digest[:12]


def inner(function: Function) -> Function:
    """Compiled code that only other compiled code calls."""
    compile_ = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
    compiled = compile_(function)
    # Otherwise numba compiles it again for each constant that it is called with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template([*map(unliteral, kinds)], named)
    return cast(Function, compiled)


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
