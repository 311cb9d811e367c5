from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from blokus import records
from blokus.studies import files
from blokus.studies.models import Annotations
from gameportal import events
from gameportal.core.records import RecordError
from gameportal.core.text import Text
from gameportal.models import Match
from gameportal.web.downloads import File, json_file
from gameportal.web.slow_work import READING


@receiver(events.annotations_imported)
def keep_annotations(text: str, matches: list[Match | None], **kwargs: Any) -> list[Text]:
    """A fault in a variation does not stop an import."""
    try:
        with READING.turn():
            trees = records.read_trees(text, skips_faults=True)
    except RecordError as error:
        return [Text("Variations and comments were left out. %(cause)s", cause=error.text)]
    notes = []
    for match, tree in zip(matches, trees, strict=True):
        if match:
            kept, dumped = Annotations.objects.filter(match=match.pk), records.dump_tree(tree)
            if any(earlier.tree != dumped for earlier in kept):
                notes.append(Text("This file's notes replace those that you imported before."))
            Annotations.objects.update_or_create(match_id=match.pk, defaults={"tree": dumped})
            notes += tree.notes
    return [*notes, Text("Variations and comments are kept: open the game as a study to see them.")]


@receiver(events.guest_adopted)
def keep_studies(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.studies.update(owner=account)


@receiver(events.collecting_data)
def give_studies(player: Player, **kwargs: Any) -> Iterator[File]:
    if listed := list(player.studies.values("code", "title", "updated_at")):
        yield json_file("studies.json", listed)
    for study in player.studies.all():
        yield f"studies/{study.code}.{records.EXTENSION}", [files.as_file(study)[1]]
    kept = Annotations.objects.filter(match__creator=player).values_list("match__code", "tree")
    for code, tree in kept:
        yield f"notes/{code}.{records.EXTENSION}", [records.write_tree(records.load_tree(tree))]
