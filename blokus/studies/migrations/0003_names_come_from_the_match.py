"""A study of a match held its players' names. Finds that match, by its day and its moves."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

STAND_IN = r"\w+ · \w+ \d+|\w+ \d+|Deleted account|Cuenta eliminada"


def first_moves(tree: Any) -> list[str]:
    """Nodes are numbered as they are made, so these are what is left of the first line."""
    nodes = {node[0]: node for node in tree["nodes"]}
    moves, number = list[str](), 1
    while number in nodes and nodes[number][1] == number - 1:
        moves += [nodes[number][2][1:]] * bool(nodes[number][2])
        number += 1
    return moves


class Candidates:
    """The finished matches of each day, which are read once."""

    def __init__(self, apps: Any) -> None:
        self.seats = apps.get_model("gameportal", "Seat").objects.order_by("number")
        self.moves = apps.get_model("blokus", "BlokusMove").objects.order_by("number")
        matches = apps.get_model("gameportal", "Match").objects
        played = matches.filter(game="blokus", imported=False, status="over")
        self.by_day = defaultdict(list)
        for pk, moment in played.values_list("pk", "created_at").iterator():
            self.by_day[moment.date().isoformat()].append(pk)
        self.names: dict[str, dict[int, list[str]]] = {}

    def names_on(self, day: str) -> dict[int, list[str]]:
        if day not in self.names:
            self.names[day] = defaultdict(list)
            seats = self.seats.filter(match__in=self.by_day.get(day, ()))
            for pk, name, level, player in seats.values_list("match", "name", "level", "player"):
                stand_in = f"Computer {level}" if level else f"Guest {player}" if player else ""
                self.names[day][pk].append(name or stand_in)
        return self.names[day]

    def best(self, moves: list[str], day: str, names: list[str]) -> int | None:
        """A seat must have the study's name, or have lost its own, so no link shows a new one."""
        found = []
        for pk, seated in self.names_on(day).items():
            changed = [now for now, then in zip(seated, names, strict=True) if now != then]
            if all(re.fullmatch(r"|Player[\d-]+|Guest \d+", now) for now in changed):
                played = list(self.moves.filter(match=pk).values_list("action", flat=True))
                shared = min(len(played), len(moves))
                is_whole = shared == len(played) and (shared or len(changed) < 2)
                if played[:shared] == moves[:shared] and (is_whole or not changed):
                    found.append((-len(changed), shared, pk))
        return max(found)[2] if found else None


def link_studies(apps: Any, schema_editor: Any) -> None:
    studies, candidates = apps.get_model("studies", "Study").objects, Candidates(apps)
    for pk in list(studies.values_list("pk", flat=True)):
        study = studies.get(pk=pk)
        root = study.tree["nodes"][0][3] if study.tree["nodes"][0][3:] else {}
        about = {name: values[0] for name, *values in root.get("other", ())}
        # Only what the site writes: any other property came from somebody's own file.
        if not (about.keys() <= {"PB", "PW", "DT", "RE", "GPEND"} and "DT" in about):
            continue
        names = [
            re.sub(r"\\(.)", r"\1", about.get(side, "")).removesuffix(" (bot)")
            for side in ("PB", "PW")
        ]
        if match := candidates.best(first_moves(study.tree), about["DT"], names):
            root["other"] = [item for item in root["other"] if item[0] not in ("PB", "PW")]
            bare = (re.escape(name.removesuffix(" (guest)")) for name in names)
            sides = " · ".join(rf"({name}( \(\w+\))?|{STAND_IN})" for name in bare)
            is_ours = re.fullmatch(f"(Copy of |Copia de )*{sides}", study.title)
            title = "" if is_ours else study.title
            studies.filter(pk=pk).update(match=match, tree=study.tree, title=title)


class Migration(migrations.Migration):
    dependencies = [("blokus", "0003_evaluation"), ("studies", "0002_study_match")]

    operations = [migrations.RunPython(link_studies, migrations.RunPython.noop)]
