"""A study of a match held its players' names. Finds that match, by its day and its moves."""

import re
from datetime import date
from typing import Any

from django.db import migrations

# So many moves in common, on the same day, are no accident.
TELLTALE_MOVES = 6
STAND_IN = r"\w+ · \w+ \d+|\w+ \d+|Deleted account|Cuenta eliminada"


def first_moves(tree: Any) -> list[str]:
    """Nodes are numbered as they are made, so these are what is left of the first line."""
    nodes = {node[0]: node for node in tree["nodes"]}
    moves, number = list[str](), 1
    while number in nodes and nodes[number][1] == number - 1:
        moves += [nodes[number][2][1:]] * bool(nodes[number][2])
        number += 1
    return moves


def match_of(matches: Any, moves: list[str], day: str, names: list[str]) -> Any:
    for match in matches.filter(imported=False, status="over", created_at__date=day):
        played = match.moves.order_by("number").values_list("action", flat=True)
        pairs = list(zip(played, moves, strict=False))
        seats = match.seats.order_by("number")
        known = sum(seat.name == name != "" for seat, name in zip(seats, names, strict=True))
        is_sure = known == 2 or (known and pairs) or len(pairs) >= TELLTALE_MOVES
        if is_sure and all(own == other for own, other in pairs):
            return match
    return None


def link_studies(apps: Any, schema_editor: Any) -> None:
    studies = apps.get_model("studies", "Study").objects
    matches = apps.get_model("blokus", "BlokusMatch").objects
    for pk in list(studies.values_list("pk", flat=True)):
        study = studies.get(pk=pk)
        root = study.tree["nodes"][0][3] if study.tree["nodes"][0][3:] else {}
        about = {name: values[0] for name, *values in root.get("other", ())}
        # Only what the site writes: any other property came from somebody's own file.
        if not (about.keys() <= {"PB", "PW", "DT", "RE", "GPEND"} and is_day(about.get("DT", ""))):
            continue
        names = [
            re.sub(r"\\(.)", r"\1", about.get(side, "")).removesuffix(" (bot)")
            for side in ("PB", "PW")
        ]
        if match := match_of(matches, first_moves(study.tree), about["DT"], names):
            root["other"] = [item for item in root["other"] if item[0] not in ("PB", "PW")]
            bare = (re.escape(name.removesuffix(" (guest)")) for name in names)
            sides = " · ".join(rf"({name}( \(\w+\))?|{STAND_IN})" for name in bare)
            is_ours = re.fullmatch(f"(Copy of |Copia de )*{sides}", study.title)
            title = "" if is_ours else study.title
            studies.filter(pk=pk).update(match=match.pk, tree=study.tree, title=title)


def is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


class Migration(migrations.Migration):
    dependencies = [("blokus", "0003_evaluation"), ("studies", "0002_study_match")]

    operations = [migrations.RunPython(link_studies, migrations.RunPython.noop)]
