"""Names as they are pasted from a spreadsheet or a list."""

import csv
import re
from collections.abc import Iterable

from accounts.names import MAX_LENGTH, tidy
from gameportal.core.folding import fold
from gameportal.core.records import short_line
from gameportal.core.text import Text, UserError

_MARKER = re.compile(r"^\s*(?:\d{1,3}(?:[.)]|\s[-\u2013]?)\s*(?=[^\W\d])|[-\u2013*•·]\s+|•)")
# What heads a column of names. The short ones are for "Alumno/a" and "Student's name".
_TITLES = {
    *("name", "names", "first", "last", "full", "given", "family", "surname", "forename"),
    *("student", "students", "pupil", "pupils", "child", "nombre", "nombres", "completo"),
    *("apellido", "apellidos", "primer", "segundo", "alumno", "alumna", "alumnos", "alumnado"),
    *("estudiante", "estudiantes", "a", "as", "s", "y", "de", "del"),
}
_LINES_OF_HEADING = 5


def read(text: str) -> list[str]:
    """One for each line. Under a row of titles, only the columns of names count."""
    lines = [line for line in text.replace("\ufeff", "").splitlines() if line.strip(' \t,;"')]
    if len(lines) == 1 and (lines[0].count(",") > 1 or ";" in lines[0]):
        lines = [name for name in re.split("[,;]", lines[0]) if name.strip()]
    names = (_name(line) for line in _under_titles(lines))
    return [name for name in names if name and fold(name) != "total"]


def _under_titles(lines: list[str]) -> list[str]:
    for number, line in enumerate(lines[: min(_LINES_OF_HEADING, len(lines) - 1)], 1):
        delimiter = next((each for each in "\t;," if each in line), "\t")
        titles, *rows = csv.reader([line, *lines[number:]], delimiter=delimiter)
        if columns := [index for index, title in enumerate(titles) if _is_title(title)]:
            cells = ([row[index] for index in columns if index < len(row)] for row in rows)
            return ["\t".join(each) for each in cells]
    return lines


def _is_title(cell: str) -> bool:
    words = re.findall(r"[^\W\d]+", fold(cell))
    # "Pupil 2" is what some schools call a pupil.
    is_numbered = any(map(str.isdigit, cell)) and not fold(cell).startswith("apellido")
    return set(words) <= _TITLES and len("".join(words)) > 3 and not is_numbered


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
    """Not a number, an address or a date."""
    return any(map(str.isalpha, part)) and not re.search(r".@|\d{4}", part)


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
