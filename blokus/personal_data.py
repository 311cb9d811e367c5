"""What the game stores about a person besides their matches, for the download of their data."""

from collections.abc import Iterator

from accounts.models import Player
from blokus import records
from blokus.studies import files
from blokus.studies.models import Annotations
from gameportal.web.downloads import File, json_file


def puzzles(player: Player) -> list[File]:
    missed = list(player.missed_wins.values("code", "match__code", "ply"))
    return [json_file("puzzles.json", {"missed_wins": missed})] if missed else []


def studies(player: Player) -> Iterator[File]:
    if listed := list(player.studies.values("code", "title", "updated_at")):
        yield json_file("studies.json", listed)
    for study in player.studies.all():
        yield f"studies/{study.code}.{records.EXTENSION}", files.as_file(study)[1]
    kept = Annotations.objects.filter(match__creator=player).values_list("match__code", "tree")
    for code, tree in kept:
        yield f"notes/{code}.{records.EXTENSION}", records.write_tree(records.load_tree(tree))
