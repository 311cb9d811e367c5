"""What this engine adds to `gameportal.core.compiler`."""

import mmap
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import DTypeLike

from gameportal.core.compiler import Array, kernel_decorator

kernel = kernel_decorator(Path(__file__).parent)


def intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM instructions."""
    return cast(Callable[..., Any], numba.extending.intrinsic(typer))


def new_table(length: int, dtype: DTypeLike) -> Array:
    """Zeroed. The system gets the memory back afterwards, whereas malloc would hoard it."""
    memory = mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    # Large pages make scattered reads quicker, where the system has them.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, dtype)
