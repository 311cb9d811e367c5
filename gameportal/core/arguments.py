"""Argument types for management commands."""

import math
from argparse import ArgumentTypeError


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def duration(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"“{text}” is not a number of seconds above 0")


def port(text: str) -> int:
    if count(text) > 65535:
        raise ArgumentTypeError(f"“{text}” is not a port from 1 to 65535")
    return int(text)
