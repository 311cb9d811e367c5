"""Who is behind a request."""

from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from accounts import names
from accounts.models import NameClaim, Player, User

GUEST_KEY = "guest"
# A pupil's session has this too. Templates read it as `request.session.school_class`.
CLASS_KEY = "school_class"
_ASKED_FOR_FRIENDS, _ASKED_FOR_STRANGERS = "asked_for_name", "asked_for_public_name"
_FIRST_VISIT_SECONDS = 120


class Viewer(NamedTuple):
    """What decides whether a class's things open for someone. By default, a stranger."""

    player_id: int | None = None
    school_class: int | None = None
    is_staff: bool = False


def viewer(request: HttpRequest) -> Viewer:
    return Viewer(player_id(request), request.session.get(CLASS_KEY), request.user.is_staff)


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


def current_pupil(request: HttpRequest) -> Player | None:
    return current_player(request) if CLASS_KEY in request.session else None


def ensure_player(request: HttpRequest) -> Player:
    """Makes a guest of a stranger, so call it only on a POST."""
    if (player := current_player(request)) is None:
        player = _new_guest(request)
        request.session[GUEST_KEY] = player.pk
    return player


def _new_guest(request: HttpRequest) -> Player:
    """On a slow line a browser may send another of our forms before its session has arrived."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not (browser and request.POST.get("once")):
        return Player.objects.create()
    period = int(timezone.now().timestamp()) // _FIRST_VISIT_SECONDS
    now, before = (sha256(f"{browser} {n}".encode()).hexdigest() for n in (period, period - 1))
    earlier = Player.objects.filter(first_visit=before).first()
    return earlier or Player.objects.get_or_create(first_visit=now)[0]


def among_strangers(request: HttpRequest, typed: str) -> Player:
    """`typed` comes from a form which says that anyone may see it."""
    player = _asked(request, _ASKED_FOR_STRANGERS)
    if typed and player.is_guest:
        player.name = as_guest(typed)
        player.save(update_fields=["name"])
    return player


def among_friends(request: HttpRequest, typed: str) -> Player:
    """The player under a name that is only for this match, which strangers do not find."""
    player = _asked(request, _ASKED_FOR_FRIENDS)
    if typed and player.is_guest:
        player.private_name = typed
        player.save(update_fields=["private_name"])
    return player.known_as(as_guest(typed) or player.name)


def name_for_friends(request: HttpRequest) -> str:
    """For a form to show, or for a match whose link the guest will give out themselves."""
    player = current_player(request)
    return (player.private_name or player.name) if player else ""


def _asked(request: HttpRequest, key: str) -> Player:
    if "name" in request.POST and not isinstance(request.user, User):
        request.session[key] = True
    return ensure_player(request)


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


def needs_name(request: HttpRequest, *, for_strangers: bool) -> bool:
    """Whether this is a guest who has neither given such a name nor been asked for one."""
    if request.session.get(_ASKED_FOR_STRANGERS if for_strangers else _ASKED_FOR_FRIENDS):
        return False
    player = current_player(request)
    return not (player and (player.name or (player.private_name and not for_strangers)))
