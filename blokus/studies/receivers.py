from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from blokus import records
from blokus.studies.models import Annotations
from gameportal import events
from gameportal.core.records import RecordError
from gameportal.games import Game
from gameportal.models import Match
from gameportal.web.downloads import File, json_file
from gameportal.web.lanes import READING


@receiver(events.annotations_imported)
def keep_annotations(text: str, game: Game[Any], matches: list[Match], **kwargs: Any) -> None:
    """A fault in a variation does not stop an import, which has said that it left them out."""
    trees = []
    if game.slug == "blokus":
        with READING.turn(), suppress(RecordError):
            trees = records.read_trees(text)
    for match, tree in zip(matches, trees, strict=False):
        if any(node.comment or node.mark or node.children[1:] for node in tree.walk()):
            kept = {"tree": records.dump_tree(tree)}
            Annotations.objects.update_or_create(match_id=match.pk, defaults=kept)


@receiver(events.guest_adopted)
def keep_studies(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.studies.update(owner=account)


@receiver(events.player_leaving)
def forget_annotations(player: Player, **kwargs: Any) -> None:
    Annotations.objects.filter(match__creator=player).delete()


@receiver(events.collecting_data)
def give_studies(player: Player, **kwargs: Any) -> Iterator[File]:
    if listed := list(player.studies.values("code", "title", "updated_at")):
        yield json_file("studies.json", listed)
    kept = Annotations.objects.filter(match__creator=player).values_list("match__code", "tree")
    for folder, trees in ("studies", player.studies.values_list("code", "tree")), ("notes", kept):
        for code, tree in trees:
            text = records.write_tree(records.load_tree(tree))
            yield f"{folder}/{code}.{records.EXTENSION}", [text]
