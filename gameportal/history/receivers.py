from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.display import exports
from gameportal.web.downloads import File, csv_text


@receiver(events.collecting_data)
def give_matches(player: Player, **kwargs: Any) -> Iterator[File]:
    matches = exports.matches_of(player.pk)
    yield "matches.csv", csv_text(exports.csv_rows(matches))
    # Studies and other files go beside them.
    yield from exports.record_files(matches, share=0.5)
