"""A record file's bytes as text, however an editor saved them."""

import re
from pathlib import Path

import webencodings
from bs4.dammit import UnicodeDammit

from gameportal.core.records import LimitError, RecordError, most_bytes
from gameportal.core.text import Text

# An SGF game may declare its character set: `CA[Shift_JIS]`.
_DECLARATION = re.compile(rb"[;\]]\s*+CA\s*+\[([\w .:-]{1,40})\]", re.IGNORECASE)
# The web's labels, with those of Windows, DOS and Java that it lacks. Punctuation does not count.
_CODECS = {
    **{
        re.sub(r"\W|_", "", label): webencodings.lookup(label).codec_info.name
        for label, name in webencodings.LABELS.items()
        if name not in ("replacement", "x-user-defined")
    },
    **{
        f"{maker}{page}": f"cp{page}"
        for maker in ("cp", "ms", "ibm")
        for page in (437, 850, 874, 932, 936, 949, 950)
    },
    "macroman": "mac-roman",
}
_EAST_ASIAN = ("big5hkscs", "cp932", "cp936", "cp949", "cp950", "euc_jp", "gb18030")
_EAST_ASIAN_IN_UTF8 = re.compile(rb"[\xe0-\xef][\x80-\xbf]{2}")
# Accents, Cyrillic, quotation marks or an East Asian word, as Windows text never has them.
_UTF8 = re.compile(
    rb"[\xc3-\xc5\xd0\xd1](?![\x85\x92\x94\xbb])[\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_SGF_OR_JSON = re.compile(r'(?P<sgf>\(\s*+;)|\{\s*+"')


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(most_bytes() + 1))
    except OSError as error:
        cause = Text("The file cannot be read: %(cause)s.", cause=error.strerror)
        raise RecordError("unreadable", cause) from error


def decode(data: bytes) -> str:
    """Raises RecordError rather than garble a name."""
    _check_size(len(data))
    if not data.strip(b"\xef\xbb\xbf\xfe\xff\x00"):
        raise RecordError("empty", Text("The file is empty."))
    labels = set(_DECLARATION.findall(data)) if _is_sgf(data.decode("latin-1")) else set()
    codecs = {codec_named(label.decode()) for label in labels}
    declared = {codec for codec in codecs if codec}
    own = min(declared - {"utf-8"}, default="cp1252")
    # An editor that saves as UTF-8 leaves the declaration behind, so UTF-8 comes first. But a
    # short Chinese name can be valid UTF-8 by chance.
    may_be_chance = declared == {own} and own in _EAST_ASIAN
    first = own if may_be_chance and not _EAST_ASIAN_IN_UTF8.search(data) else "utf-8"
    # Latin-1 reads any bytes, so that no guesser is ever asked.
    found = UnicodeDammit(data, user_encodings=[first, "utf-8", own, "latin-1"])
    text, encoding = tidy(found.unicode_markup or ""), found.original_encoding or ""
    is_unsure = len(codecs) > 1 or None in codecs or (encoding == "cp1252" and _UTF8.search(data))
    if not encoding.startswith("utf-") and (encoding != own or is_unsure):
        cause = Text("The file is not all in the character set that it names. Save it as UTF-8.")
        raise RecordError("wrong_charset", cause)
    return text


def codec_named(label: str) -> str | None:
    """As browsers read a label: ISO-8859-1 means Windows' larger set, for example."""
    codec = _CODECS.get(re.sub(r"\W|_", "", label.lower()))
    # A label that could be read as ASCII is not in UTF-16.
    if codec and codec.startswith("utf-"):
        return "utf-8"
    # GB18030 holds all of GBK, and more.
    return "gb18030" if codec == "gbk" else codec


def tidy(text: str) -> str:
    """Pasted or decoded text, with `\\n` line ends and no byte order mark."""
    _check_size(len(text))
    # DOS editors end a file with Ctrl+Z, and some programs pad it with NULs.
    text = text.rstrip("\x1a\x00")
    if _CONTROL.search(text):
        cause = Text("The file is not plain text. Save it as UTF-8, or unpack it first.")
        raise RecordError("not_text", cause)
    # Files that were joined together have a mark at each seam.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a web page has no-break spaces. SGF allows them, and its comments keep them.
    if not _is_sgf(text):
        text = text.replace("\u00a0", " ")
    if not text.strip():
        raise RecordError("empty", Text("The file is empty."))
    return text


def _is_sgf(text: str) -> bool:
    start = _SGF_OR_JSON.search(text)
    return bool(start and start["sgf"])


def _check_size(size: int) -> None:
    if size > most_bytes():
        cause = Text("The file is larger than %(limit)d KB.", limit=most_bytes() // 1000)
        raise LimitError("too_large", cause)
