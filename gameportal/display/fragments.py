"""Small templates whose output is remembered. Most of a table is the same after a move."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation


@lru_cache(maxsize=8192)
def remembered(template: str, part: Hashable, language: str) -> str:
    """The template gets `part` and nothing else, so equal parts give equal HTML."""
    with translation.override(language):
        return render_to_string(template, {"part": part})
