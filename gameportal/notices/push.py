"""Web Push: delivery by RFC 8030, encryption by RFC 8291, and the site's identity by RFC 8292."""

import json
import logging
import re
from base64 import urlsafe_b64encode
from contextlib import closing
from datetime import timedelta
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from http.client import HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.http import is_same_domain, parse_http_date_safe, urlsafe_base64_decode
from py_vapid import Vapid

from gameportal.display.wording import clock_name
from gameportal.models import Match
from gameportal.notices.models import Device, PushKey
from gameportal.notices.wording import Shown

_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]+)?)(/[!-~]*)")
_TIMEOUT_SECONDS = 5
_HOUR, _DAY = 3600, 24 * 3600
_USUAL_REST_SECONDS = 60

logger = logging.getLogger(__name__)


def is_known_service(endpoint: str) -> bool:
    found = _ENDPOINT.fullmatch(endpoint)
    return found is not None and any(is_same_domain(found[1], h) for h in settings.PUSH_HOSTS)


def _private_key() -> str:
    def new() -> str:
        return str(Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())

    return PushKey.objects.get_or_create(pk=1, defaults={"pem": new})[0].pem


def public_key() -> str:
    key = Vapid.from_pem(_private_key().encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


@lru_cache(maxsize=32)
def _authorization(pem: str, service: str, contact: str, hour: int) -> str:
    """Apple asks that a token be kept for an hour."""
    vapid = Vapid.from_pem(pem.encode())
    # Its strict check refuses a contact with a port, which the RFC allows.
    vapid.conf["no-strict"] = True
    claims = {"aud": f"https://{service}", "sub": contact, "exp": (hour + 12) * _HOUR}
    return str(vapid.sign(claims)["Authorization"])


def encrypted(content: bytes, p256dh: str, auth: str) -> bytes:
    """Raises ValueError if the keys are not a browser's."""
    body: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(p256dh),
        auth_secret=urlsafe_base64_decode(auth),
    )
    return body


def send(device: Device, item: Shown) -> timedelta | None:
    """Returns how long to wait if the service asks for that. It has only a `Match`, so no card."""
    assert item.row
    match = item.row.match
    message = {
        "title": item.text,
        "body": f"{match.kind.title} · {item.deadline or clock_name(match.clock)}",
        "url": item.url,
        "tag": match.code,
    }
    body = encrypted(json.dumps(message).encode(), device.p256dh, device.auth)
    answer = _post(device, body, _headers(match))
    row = Device.objects.filter(pk=device.pk)
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        row.delete()
    elif answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        rest = _rest(answer.getheader("Retry-After", ""))
        row.update(resting_until=timezone.now() + rest)
        return rest
    elif answer.status >= HTTPStatus.MULTIPLE_CHOICES:
        refusal = f"{urlsplit(device.endpoint).netloc} refused a push with {answer.status}"
        if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise ConnectionError(refusal)
        logger.warning(refusal)
    return None


def _headers(match: Match) -> dict[str, str]:
    """The service keeps a message while it can be acted on, and a match's next replaces it."""
    seconds = (match.due_at - timezone.now()).total_seconds() if match.due_at else 7 * _DAY
    return {
        "TTL": str(max(int(seconds), 60)),
        "Urgency": "normal" if match.is_by_days else "high",
        # The service reads this, and the code itself would open the match.
        "Topic": sha256(match.code.encode()).hexdigest()[:32],
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }


def _post(device: Device, body: bytes, headers: dict[str, str]) -> HTTPResponse:
    """With `http.client`, which follows no redirect."""
    _, _, service, path = device.endpoint.split("/", 3)
    address = settings.CONTACT_ADDRESS
    contact = f"mailto:{address}" if address else settings.PUBLIC_URL or device.site
    hour = int(timezone.now().timestamp()) // _HOUR
    headers = headers | {"Authorization": _authorization(_private_key(), service, contact, hour)}
    with closing(HTTPSConnection(service, timeout=_TIMEOUT_SECONDS)) as connection:
        connection.request("POST", f"/{path}", body, headers)
        return connection.getresponse()


def _rest(retry_after: str) -> timedelta:
    """The header has seconds, or a date."""
    if retry_after.isdecimal():
        seconds: float = int(retry_after)
    elif moment := parse_http_date_safe(retry_after):
        seconds = moment - timezone.now().timestamp()
    else:
        seconds = _USUAL_REST_SECONDS
    return timedelta(seconds=min(max(seconds, 1), _DAY))
