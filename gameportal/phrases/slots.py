from typing import Any

from django.template import Context

from gameportal.live.fragments import ON_EVERY_TABLE
from gameportal.matches import policies
from gameportal.models import Match
from gameportal.phrases.fragments import Said
from gameportal.phrases.models import Words
from gameportal.web.slots import fill


def _is_between_people(match: Match) -> bool:
    return not (match.against_computer or policies.of(match).shares_device)


def _phrases(context: Context) -> dict[str, Any] | None:
    match = context["match"]
    return Said(match.pk).load() | {"words": Words.choices} if _is_between_people(match) else None


fill("table-tools", "phrases/tool.html", _phrases)
ON_EVERY_TABLE.append(lambda match: Said(match.pk) if _is_between_people(match) else None)
