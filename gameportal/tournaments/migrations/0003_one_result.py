from typing import Any

from django.db import migrations


def agree_with_the_standings(apps: Any, schema_editor: Any) -> None:
    """A game that the organiser had stopped was stored as aborted, whatever it counted for."""
    matches = apps.get_model("gameportal", "Match").objects
    for results, ending, winner in (
        (["draw"], "round_ended", None),
        (["first", "first_forfeit"], "adjudicated", 0),
        (["second", "second_forfeit"], "adjudicated", 1),
    ):
        stopped = matches.filter(ending="aborted", pairing__result__in=results)
        stopped.update(ending=ending, winner=winner)
    nobody_came = matches.filter(ending="abandoned", ply=0, pairing__result="neither")
    nobody_came.update(ending="unplayed", winner=None)
    for match in matches.filter(status="playing", pairing__has_second_come=True):
        match.seats.filter(number=1, present_until=None).update(present_until=match.started_at)


class Migration(migrations.Migration):
    dependencies = [("gameportal", "0010_find_public_matches"), ("tournaments", "0002_bots")]

    operations = [migrations.RunPython(agree_with_the_standings, migrations.RunPython.noop)]
