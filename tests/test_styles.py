"""The stylesheets keep to one scale, and to a few kinds of screen."""

import re

import pytest

from tests.support.environment import ROOT
from tests.tools.messages import APPS

SHEETS = [
    path
    for app in APPS.values()
    for path in sorted(app.rglob("static/*/*.css"))
    if path.name not in ("tokens.css", "admin.css")
]
SCREENS = {
    "a phone": "(max-width: 599px)",
    "more than a phone": "(min-width: 600px)",
    "one column": "(max-width: 899px)",
    "two columns": "(min-width: 900px)",
    "a screen that is wider than it is high": "(min-aspect-ratio: 6 / 5)",
    "a board on a short phone": "(max-aspect-ratio: 1199 / 1000) and (max-height: 619px)",
    "a board on a tablet": "(min-width: 600px) and (min-height: 800px)",
    "a board on a phone held sideways": "(min-aspect-ratio: 6 / 5) and (max-height: 599px)",
    "a board with a column": "(min-aspect-ratio: 6 / 5) and (min-height: 600px)",
    "a board with two": "(min-aspect-ratio: 3 / 2) and (min-height: 600px) and (min-width: 1160px)",
    "a mouse": "(hover: hover)",
    "less motion": "(prefers-reduced-motion: reduce)",
    "paper": "print",
}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: str(path.relative_to(ROOT)))
def test_sizes_come_from_the_tokens(sheet):
    """What is drawn on a board, a card or a projector scales with it, and is left out."""
    css = " ".join(sheet.read_text().split())
    sizes = re.findall(r"(?:gap|border-radius): [^;(]*\dpx|font-size: [\d.]+rem", css)
    assert [size for size in sizes if size != "gap: 1px"] == []
    queries = {query.removeprefix("not all and ") for query in re.findall(r"@media (.*?) {", css)}
    assert queries <= set(SCREENS.values())
