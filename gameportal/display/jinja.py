"""What a move redraws is written in Jinja2, which is quicker than Django's templates.

Those templates end in `.jinja`, and get no request. Every other one is Django's.
"""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import mark_safe
from jinja2 import Environment

from gameportal.display import wording


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    made.globals["url"] = url
    made.filters["unbroken"] = wording.unbroken
    return made


@lru_cache(maxsize=4096)
def url(name: str, *args: Any) -> str:
    return reverse(name, args=args)


def render(template: str, context: dict[str, Any]) -> str:
    return mark_safe(render_to_string(template, context, using="jinja2").strip())
