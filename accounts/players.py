"""Who is behind a request."""

from django.db import transaction
from django.http import HttpRequest

from accounts import names
from accounts.models import NameClaim, Player, User

GUEST_KEY, ASKED_KEY = "guest", "asked_for_name"


def player_id(request: HttpRequest) -> int | None:
    if isinstance(request.user, User):
        return request.user.player.pk
    guest: int | None = request.session.get(GUEST_KEY)
    return guest


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, User):
        return request.user.player
    guest = request.session.get(GUEST_KEY)
    return Player.objects.filter(pk=guest, user=None).first() if guest else None


def ensure_player(request: HttpRequest, name: str = "") -> Player:
    """Makes a guest of a stranger, so call it only on a POST. An account keeps its own name."""
    player, name = current_player(request), as_guest(name)
    if "name" in request.POST and not isinstance(request.user, User):
        request.session[ASKED_KEY] = True
    if player is None:
        # Stored together, because a guest without a session is tidied away.
        with transaction.atomic():
            player = Player.objects.create(name=name)
            request.session[GUEST_KEY] = player.pk
            request.session.save()
    elif name and player.user_id is None:
        player.name = name
        player.save(update_fields=["name"])
    return player


def as_guest(name: str) -> str:
    """The name, marked if it could pass for a member's or for the site's own."""
    bare = name.strip(" .,;:!'\"*~-_")
    if name and any(
        names.is_reserved(n) or NameClaim.objects.like(n).exists() for n in {name, bare}
    ):
        return marked_as_guest(name)
    return name


def marked_as_guest(name: str) -> str:
    return name[: names.MAX_LENGTH - len(names.GUEST_SUFFIX)] + names.GUEST_SUFFIX


def needs_name(request: HttpRequest) -> bool:
    """Whether this is a guest who has neither given a name nor been asked for one."""
    if request.session.get(ASKED_KEY):
        return False
    player = current_player(request)
    return not (player and player.name)
