"""A record file's bytes as text, however an editor saved them."""

import codecs
import re
from pathlib import Path

from gameportal.core import charsets
from gameportal.core.records import MAX_RECORD_BYTES, Budget, RecordError, is_limited
from gameportal.core.text import Text

# The little-endian mark of UTF-32 begins with that of UTF-16, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# DOS editors end a file with Ctrl+Z, and some programs pad it with NULs.
_PADDING = "\x1a\x00"


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_RECORD_BYTES + 1 if is_limited() else -1))
    except OSError as error:
        cause = Text("The file cannot be read: %(cause)s.", cause=error.strerror)
        raise RecordError("unreadable", cause) from error


def decode(data: bytes) -> str:
    """The text, with `\\n` line ends and no byte order mark. Raises RecordError."""
    _check_size(len(data))
    try:
        return _tidy(_characters(data))
    except UnicodeDecodeError:
        raise _not_text() from None


def decode_pasted(text: str) -> str:
    """The same for text that a browser has decoded, whatever character set it declares."""
    data = text.encode(errors="replace")
    _check_size(len(data))
    return _tidy(data.decode())


def _check_size(size: int) -> None:
    refusal = Text("The file is larger than %(limit)d KB.", limit=MAX_RECORD_BYTES // 1000)
    Budget(MAX_RECORD_BYTES, refusal).spend(size)


def _tidy(text: str) -> str:
    text = text.rstrip(_PADDING)
    if _CONTROL.search(text):
        raise _not_text()
    # Files that were joined together have a mark at each seam.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a web page has no-break spaces. SGF allows them, and its comments keep them.
    if not charsets.is_sgf(text.encode()):
        text = text.replace("\u00a0", " ")
    if not text.strip():
        raise RecordError("empty", Text("The file is empty."))
    return text


def _characters(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        return data.decode(encoding)
    if data.startswith(codecs.BOM_UTF8):
        return charsets.guess(data.removeprefix(codecs.BOM_UTF8))
    return charsets.as_declared(data) if charsets.is_sgf(data) else charsets.guess(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A record is mostly ASCII, so in UTF-16 every other byte is mostly zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _not_text() -> RecordError:
    return RecordError(
        "not_text", Text("The file is not plain text. If it is an archive, unpack it first.")
    )
