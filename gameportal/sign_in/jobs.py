"""A guest may have had a name first. Once a member takes it, the guest's is marked."""

from accounts import likeness
from accounts.models import Player
from accounts.players import as_guest, marked_as_guest
from gameportal.jobs.queue import Queue, job
from gameportal.matches.people import rename_seats
from gameportal.models import Seat
from gameportal.tournaments.models import Entrant


@job("players.mark_namesakes", Queue.PROMPT)
def mark_namesakes(username: str | None) -> None:
    """None looks at every guest's name, as is needed once after an upgrade."""
    guests = Player.objects.filter(user=None, school_class=None)
    seats = Seat.objects.filter(has_account=False, player__in=guests)
    entrants = Entrant.objects.filter(player__in=guests)
    used = {
        *entrants.values_list("name", flat=True),
        *guests.values_list("name", flat=True),
        *seats.values_list("name", flat=True).distinct(),
    }
    wanted = likeness.skeletons(username or "")
    for name in used - {""}:
        if (username is None or likeness.skeletons(name) & wanted) and as_guest(name) != name:
            guests.filter(name=name).update(name=marked_as_guest(name))
            entrants.filter(name=name).update(name=marked_as_guest(name))
            rename_seats(seats.filter(name=name), marked_as_guest(name))
