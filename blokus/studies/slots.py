from typing import Any

from django.template import Context

from accounts.players import player_id
from blokus.studies.models import Annotations
from gameportal.web.slots import fill

_LISTED = 10


def _on_replay(context: Context) -> dict[str, Any]:
    return {"is_annotated": Annotations.objects.filter(match=context["match"].pk).exists()}


def _on_profile(context: Context) -> dict[str, Any] | None:
    """For their owner alone: a study is read by those who are given its link."""
    player = context["player"]
    if player.pk != player_id(context["request"]):
        return None
    studies = list(player.studies.for_a_list()[:_LISTED])
    return {"studies": studies} if studies else None


fill("site-links", "blokus/studies/link.html", order=15)
fill("import", "blokus/studies/from_import.html")
fill("blokus-replay", "blokus/studies/from_match.html", _on_replay)
fill("profile", "blokus/studies/profile.html", _on_profile, order=75)
