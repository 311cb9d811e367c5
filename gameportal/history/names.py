"""Finds seats by a name as a list shows it, or by a part of it."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts.models import NameClaim
from accounts.names import BOT_SUFFIX, GUEST_SUFFIX
from gameportal.core.folding import fold
from gameportal.core.rules import SEATS
from gameportal.display.wording import seat_name, shown_name
from gameportal.games import GAMES
from gameportal.models import Match, Seat


def seats_called(term: str) -> QuerySet[Seat]:
    """In quotation marks, it is an account's whole name."""
    if not (folded := fold(term.strip('"'))):
        return Seat.objects.none()
    if term[0] == term[-1] == '"':
        return Seat.objects.filter(has_account__in=[True], folded_name=folded)
    found = Q(folded_name__contains=folded)
    if NameClaim.objects.like(term).exists():
        # A guest who took a member's name is not among that member's matches.
        found &= ~Q(folded_name__endswith=fold(GUEST_SUFFIX))
    words = folded.split()
    if term.endswith(BOT_SUFFIX):
        name = fold(term.removesuffix(BOT_SUFFIX))
        found |= Q(has_account__in=[True], folded_name=name, is_bot=True)
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for label, seats in _stand_ins(words[-1]):
                shown = fold(label).split()
                if words[0] == shown[0] and set(words) <= set(shown):
                    found |= seats
            marked = fold(shown_name(GUEST_SUFFIX))
            if words[-1] == marked:
                found |= Q(folded_name=fold(folded.removesuffix(marked) + GUEST_SUFFIX))
    return Seat.objects.filter(found)


def _stand_ins(last_word: str) -> Iterator[tuple[str, Q]]:
    """What is shown for seats that store no name, and which seats those are."""
    match, unnamed = Match(started_at=timezone.now()), Q(name="", level=None)
    strongest = max(game.levels[-1] for game in GAMES.values())
    for level in (tenths / 10 for tenths in range(1, 10 * strongest + 1)):
        name = seat_name(Seat(level=level), match)
        yield name, Q(level=level)
        yield f"{gettext('Computer')} · {name}", Q(level=level)
    number = int(last_word) if re.fullmatch("[0-9]{1,15}", last_word) else 0
    guests = Q(player=number) if number else Q(player__isnull=False)
    yield seat_name(Seat(player_id=number or 1), match), unnamed & guests
    yield seat_name(Seat(), match), unnamed & Q(player=None, match__imported=False)
    for game in GAMES.values():
        for side in SEATS:
            imported = Q(match__imported=True, match__game=game.slug, number=side)
            yield str(game.side_names[side]), unnamed & imported
