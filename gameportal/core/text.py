"""Sentences that are written where Django is unknown, and translated at the edge."""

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
        super().__init__(str(text))
        self.code = code
        self.text = text
