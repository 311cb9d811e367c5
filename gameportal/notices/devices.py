"""Which browsers get a player's pushes. A device lasts as long as its session."""

from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import Player
from gameportal.notices.models import Device
from gameportal.web.links import public_url
from gameportal.web.timezones import zone_of

_SESSION_KEY = "device"
_MOST = 10


def _credential(player: Player) -> str:
    return sha256(player.user.password.encode()).hexdigest() if player.user else ""


def is_signed_in(device: Device) -> bool:
    player = device.player
    return device.credential == _credential(player) and (not player.user or player.user.is_active)


@transaction.atomic
def remember(request: HttpRequest, player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """An endpoint that another player had becomes this one's."""
    own = {
        "player": player,
        "p256dh": p256dh,
        "auth": auth,
        "credential": _credential(player),
        "language": get_language(),
        "zone": zone_of(request),
        "site": public_url(request, ""),
        "renewed_at": timezone.now(),
    }
    device, _ = Device.objects.update_or_create(endpoint=endpoint, defaults=own)
    if request.session.get(_SESSION_KEY) != device.pk:
        forget(request)
        request.session[_SESSION_KEY] = device.pk
    for oldest in player.devices.order_by("-renewed_at")[_MOST:]:
        oldest.delete()


def of_session(request: HttpRequest) -> QuerySet[Device]:
    return Device.objects.filter(pk=request.session.get(_SESSION_KEY, 0))


def forget(request: HttpRequest) -> None:
    of_session(request).delete()
    request.session.pop(_SESSION_KEY, None)


def hand_over(devices: QuerySet[Device], player: Player) -> None:
    """Their sessions go on, under an account or with a new password."""
    devices.update(player=player, credential=_credential(player))
