"""Which character set a file's bytes are in. An SGF file may declare one: `CA[Shift_JIS]`."""

import re
from encodings.aliases import aliases

from gameportal.core.records import RecordError
from gameportal.core.text import Text

_UTF8 = "utf_8"
# Programs write a standard's name and then use their system's larger set.
_SUPERSETS = {
    "ascii": _UTF8,
    "latin_1": "cp1252",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_EAST_ASIAN = ("cp932", "cp949", "cp950", "gb18030", "big5hkscs", "euc_jp", "iso2022_jp")
# Listed, because Python's codecs include some that are no character sets, or are very slow.
_CODECS = (
    *(_UTF8, "koi8_r", "koi8_u", "mac_roman", "tis_620", "cp437", "cp850", "cp866", "cp874"),
    *(f"cp{number}" for number in range(1250, 1259)),
    *(f"iso8859_{number}" for number in range(2, 17) if number != 12),
    *_EAST_ASIAN,
    *_SUPERSETS,
)
_NAMES = {**aliases, **{name: name for name in _CODECS}, "windows31j": "cp932"}
_CODEC_OF_NAME = {
    name.replace("_", ""): _SUPERSETS.get(codec, codec)
    for name, codec in _NAMES.items()
    if codec in _CODECS
}

_SGF_OR_JSON = re.compile(rb'(?P<sgf>\((?:\s|\xc2?\xa0)*+;)|\{(?:\s|\xc2?\xa0)*+"')
_DECLARATION = re.compile(rb"[;\]]\s*+CA\s*+\[([\w .:-]{1,40})\]", re.IGNORECASE)
_NEXT_GAME = re.compile(rb"(?=\(\s*+;\s*+(?:GM|FF|CA|AP)\s*+\[)", re.IGNORECASE)
# Games after this many share the last one's character set.
_MOST_DECLARATIONS = 10_000


def is_sgf(data: bytes) -> bool:
    first = _SGF_OR_JSON.search(data)
    return bool(first and first["sgf"])


def codec_named(name: str) -> str | None:
    return _CODEC_OF_NAME.get(re.sub(r"[^a-z0-9]", "", name.lower()))


def guess(data: bytes) -> str:
    return _decoded(data, _UTF8) or _decoded(data, "cp1252") or data.decode("latin-1")


def as_declared(data: bytes) -> str:
    """An SGF file's text. Games that were joined together may each declare their own set."""
    name = _declared(data) or "UTF-8"
    if codec_named(name) == _UTF8 and (text := _decoded(data, _UTF8)):
        return text
    title, *games = _NEXT_GAME.split(data, _MOST_DECLARATIONS)
    # With no recognised start, the first game is in the part that is otherwise a title.
    texts = [_game_text(title, name) if _declared(title) else guess(title)]
    for game in games:
        name = _declared(game) or name
        texts.append(_game_text(game, name))
    return "".join(texts)


def _declared(data: bytes) -> str:
    found = _DECLARATION.search(data)
    return found[1].decode().strip() if found else ""


def _game_text(data: bytes, name: str) -> str:
    codec = codec_named(name)
    if codec in (None, _UTF8, "cp1252"):
        return guess(data)
    declared, unicode = _decoded(data, codec), _decoded(data, _UTF8)
    # An editor that saves as UTF-8 leaves the declaration behind. Other bytes are almost never
    # valid UTF-8, except for a few East Asian pairs, which then give no East Asian character.
    is_chance = declared and unicode and codec in _EAST_ASIAN and max(unicode) < "\u0800"
    if text := declared if is_chance else unicode or declared:
        return text
    raise RecordError(
        "not_text",
        Text("The file says that it is in %(name)s, but is not. Save it as UTF-8.", name=name),
    )


def _decoded(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        return None
