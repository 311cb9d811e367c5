"""Named places in a page, which features fill from their own `slots.py`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import mark_safe

# From the page's context, what the filling needs besides. None leaves the filling out.
Extra = Callable[[Context], dict[str, Any] | None]

register = template.Library()
_fillings: defaultdict[str, list[tuple[int, str, Extra]]] = defaultdict(list)


def fill(slot: str, template_name: str, extra: Extra = lambda context: {}, order: int = 50) -> None:
    _fillings[slot].append((order, template_name, extra))
    _fillings[slot].sort(key=lambda filling: filling[:2])


@register.simple_tag(takes_context=True)
def slots(context: Context, slot: str) -> str:
    assert context.template
    html = []
    for _, name, extra in _fillings[slot]:
        if (more := extra(context)) is not None:
            with context.push(more):
                html.append(context.template.engine.get_template(name).render(context))
    return mark_safe("".join(html))
