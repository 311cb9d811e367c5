"""Damaged files, and what their refusals must look like."""

import re
import sys
from random import Random

_SPLINTERS = [b"", b"[", b"]", b"(", b")", b";", b'"', b"{", b"\\", b"\0", b"\xff", b"9" * 5000]
_SPLINTERS += [b"null", b"[[]]", b"\\ud800", b"1e999", "\u0663".encode(), b"AB[a1]", b"PL[x]"]
_SPLINTERS += [b"\n", b",", b'""', b'","', b"\\u0000", b"%(x)s", b"AB[]", b"AE[a\n1x]", b"\x7f"]


def damaged(clean, count):
    rng = Random(0)
    for _ in range(count):
        data = clean
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            piece = rng.choice([*_SPLINTERS, data[rng.randrange(len(data) + 1) :][:20]])
            data = data[:at] + piece + data[at + rng.choice([0, 1, 5, 40]) :]
        yield data


def check_sentence(text):
    """One short printable line, from a capital to a full stop, with every gap filled."""
    message = str(text)
    assert re.fullmatch(r"[A-Z“].{8,300}\.", message), message
    assert message.isprintable(), message
    assert not re.search(r"“\s*”|[0-9] \(\s*\):|Text\(", message), message


def calls_made(function, *arguments):
    """A measure of work that is the same on any machine."""
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(tally)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return count
