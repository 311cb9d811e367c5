"""Sentences that are written where Django is unknown, and translated at the edge."""

import unicodedata
from collections.abc import Callable


class Text:
    """An English sentence with `%(name)s` gaps. The first argument is its catalogue key."""

    def __init__(self, template: str, **params: object) -> None:
        self.template = template
        self.params = params

    def render(self, translate: Callable[[str], str]) -> str:
        params = {
            name: value.render(translate) if isinstance(value, Text) else value
            for name, value in self.params.items()
        }
        return translate(self.template) % params if params else translate(self.template)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"


class UserError(Exception):
    """Something a person asked for cannot be done. `code` is for programs, `text` for people."""

    def __init__(self, code: str, text: Text) -> None:
        self.code = code
        self.text = _printable(text)
        super().__init__(str(self.text))


def is_printable(char: str) -> bool:
    return unicodedata.category(char) not in ("Cc", "Cs", "Zl", "Zp")


def _printable(text: Text) -> Text:
    """Errors quote the input, which may hold characters that cannot be shown or even sent."""
    params = dict(text.params)
    for name, value in params.items():
        if isinstance(value, Text):
            params[name] = _printable(value)
        elif isinstance(value, str):
            params[name] = "".join(char if is_printable(char) else "\ufffd" for char in value)
    return Text(text.template, **params)
