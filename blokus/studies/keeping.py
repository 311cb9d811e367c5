"""The only code that makes or changes a study."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from blokus import records
from blokus.records.tree import Tree
from blokus.studies import files
from blokus.studies.models import Study
from gameportal.core.refusals import ConflictError, ForbiddenError, NotFoundError, TooManyError
from gameportal.core.text import Text


def find(code: str) -> Study:
    """A ban hides its owner's studies, as it does their profile."""
    shown = Study.objects.exclude(owner__user__is_active=False)
    if study := shown.select_related("owner").filter(code=code).first():
        return study
    raise NotFoundError("no_study", Text("There is no such study. It may have been deleted."))


@transaction.atomic
def create(
    owner: Player, titled_trees: list[tuple[str, Tree]], match_id: int | None = None
) -> list[Study]:
    """All or none. Opening the same thing again finds the study, until it has been changed."""
    Player.objects.select_for_update(no_key=True).get(pk=owner.pk)
    studies = []
    for title, tree in titled_trees:
        fields = {
            "title": files.titled(title),
            "tree": records.dump_tree(tree),
            "match_id": match_id,
        }
        origin = hashlib.sha256(json.dumps(fields).encode()).hexdigest()
        same = owner.studies.filter(origin=origin, version=0).first()
        studies.append(same or owner.studies.create(origin=origin, **fields))
    if owner.studies.count() > (limit := settings.LIMITS.studies):
        text = Text("You can keep %(limit)d studies. Delete some first.", limit=limit)
        raise TooManyError("too_many_studies", text)
    return studies


def check_owner(study: Study, player_id: int | None) -> None:
    if study.owner_id != player_id:
        text = Text("Only its owner can change this study. Make a copy of your own.")
        raise ForbiddenError("not_your_study", text)


@contextmanager
def changing(code: str, player_id: int | None, seen: str | None) -> Iterator[tuple[Study, Tree]]:
    """`seen` is the version that the page shows, or None for a change that overwrites nothing."""
    with transaction.atomic():
        study = Study.objects.select_for_update().filter(code=code).first() or find(code)
        check_owner(study, player_id)
        if seen not in (None, str(study.version)):
            text = Text("The study was changed in another tab. This is how it stands now.")
            raise ConflictError("stale", text)
        before, tree = (study.title, study.tree), records.load_tree(study.tree)
        yield study, tree
        study.tree = records.dump_tree(tree)
        if (study.title, study.tree) != before:
            study.version += 1
            study.save()
