from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce


def find_public_matches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("gameportal", "Match").objects
    seats = apps.get_model("gameportal", "Seat").objects
    people = seats.filter(match=OuterRef("pk"), level=None, is_bot=False)
    for_show = Q(started_at__isnull=False) & (Q(rated=True) | ~Exists(people))
    in_public_tournament = Q(origin="tournament", pairing__tournament__is_public=True)
    matches.filter(
        in_public_tournament | (~Q(origin="tournament") & (Q(listed=True) | for_show)),
        is_private=False,
        imported=False,
    ).exclude(origin="local").update(is_public=True)

    # A guest had one name, which followed them from a friend or a class to the lobby.
    same_name = {"player": OuterRef("player"), "name": OuterRef("name")}
    entrants = apps.get_model("tournaments", "Entrant").objects
    typed_for_a_class = Exists(entrants.filter(tournament__is_public=False, **same_name))
    in_private = seats.filter(match__is_public=False, **same_name)

    def brought_before(moment: Any) -> Any:
        return typed_for_a_class | Exists(in_private.filter(match__created_at__lt=moment))

    unlisted = entrants.filter(
        brought_before(OuterRef("tournament__changed_at")),
        player__user=None,
        tournament__is_public=True,
    )
    ids = list(unlisted.values_list("tournament", flat=True))
    apps.get_model("tournaments", "Tournament").objects.filter(pk__in=ids).update(is_public=False)
    matches.filter(pairing__tournament__in=ids).update(is_public=False)

    guests = seats.filter(has_account=False, match__is_public=True).exclude(name="")
    sat_down = Coalesce(OuterRef("match__started_at"), OuterRef("match__created_at"))
    carried = guests.filter(brought_before(sat_down))
    # One that is still on offer stays so, without the name.
    carried.filter(match__status="waiting").update(name="", folded_name="")
    matches.filter(pk__in=carried.values("match")).update(is_public=False, listed=False)
    matches.exclude(withheld_for="").update(withheld_for="?")


class Migration(migrations.Migration):
    dependencies = [("gameportal", "0009_public_matches"), ("tournaments", "0002_bots")]

    operations = [migrations.RunPython(find_public_matches, migrations.RunPython.noop)]
