"""Parts of URLs."""

from typing import Any

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from gameportal.games import GAMES, Game
from gameportal.models import Offer


class CodeConverter(StringConverter):
    regex = "[a-z0-9]{1,16}"


class NumberConverter(IntConverter):
    regex = "[0-9]{1,6}"


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"


class OfferConverter(StringConverter):
    regex = "|".join(Offer.values)


class GameConverter:
    regex = "[a-z0-9_]+"

    def to_python(self, value: str) -> Game[Any]:
        if value not in GAMES:
            raise ValueError(value)
        return GAMES[value]

    def to_url(self, value: Game[Any] | str) -> str:
        return value if isinstance(value, str) else value.slug


register_converter(CodeConverter, "code")
register_converter(NumberConverter, "number")
register_converter(IdConverter, "id")
register_converter(OfferConverter, "offer")
register_converter(GameConverter, "game")
