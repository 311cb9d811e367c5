"""This engine's part of the compiler's cache."""

from pathlib import Path

from cardbattle import rules
from gameportal.core.compiler import kernel_decorator

# The rules count too, because their tables are compiled in.
kernel = kernel_decorator(Path(__file__).parent, Path(rules.__file__).parent)
