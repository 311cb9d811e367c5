"""Names as they are pasted from a spreadsheet or a list."""

import re
from collections.abc import Iterable

from accounts.names import MAX_LENGTH, tidy
from gameportal.core.folding import fold
from gameportal.core.records import short_line
from gameportal.core.text import Text, UserError

_MARKER = re.compile(r"^\s*(?:\d{1,3}(?:[.)]|\s[-\u2013]?)\s*(?=[^\W\d])|[-\u2013*•·]\s+|•)")
_TITLES = {
    *("name", "names", "first", "last", "full", "given", "family", "surname", "forename"),
    *("student", "students", "pupil", "pupils", "email", "e", "mail", "no", "number", "id"),
    *("nombre", "nombres", "apellido", "apellidos", "completo", "y", "de", "del", "n", "numero"),
    *("alumno", "alumna", "alumnos", "alumnado", "estudiante", "estudiantes", "correo"),
}


def read(text: str) -> list[str]:
    """One for each line, without a title row, numbering, or columns of numbers and addresses."""
    lines = [line for line in text.replace("\ufeff", "").splitlines() if line.strip(' \t,;"')]
    if len(lines) == 1 and (lines[0].count(",") > 1 or ";" in lines[0]):
        lines = [name for name in re.split("[,;]", lines[0]) if name.strip()]
    if len(lines) > 1 and _is_title(lines[0]):
        del lines[0]
    return [name for name in map(_name, lines) if name]


def _is_title(line: str) -> bool:
    cells = (re.findall(r"\w+", fold(cell)) for cell in re.split("[\t;,]", line))
    return any(set(words) <= _TITLES and len("".join(words)) > 3 for words in cells)


def _name(line: str) -> str:
    cells = [
        [tidy(part).strip('" ') for part in cell.split(",")]
        for cell in re.split("[\t;]", _MARKER.sub("", line))
    ]
    kept = (", ".join(filter(_has_a_name, parts)) for parts in cells)
    # Some schools give numbers in place of names.
    name = " ".join(filter(None, kept)) or tidy(line)
    if "@" in name[1:]:
        text = Text("“%(line)s” is an address. Give only names.", line=short_line(line))
        raise UserError("invalid", text)
    if len(name) > MAX_LENGTH:
        text = Text(
            "“%(name)s…” is longer than %(most)d characters. Shorten it.",
            name=short_line(name),
            most=MAX_LENGTH,
        )
        raise UserError("invalid", text)
    return name


def _has_a_name(part: str) -> bool:
    return any(map(str.isalpha, part)) and "@" not in part[1:]


def told_apart(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """A second Ana becomes "Ana (2)"."""
    used, result = {fold(name) or name for name in taken}, []
    for name in names:
        unique, count = name, 1
        while (fold(unique) or unique) in used:
            count += 1
            unique = f"{name[: MAX_LENGTH - len(f' ({count})')]} ({count})"
        used.add(fold(unique) or unique)
        result.append(unique)
    return result
