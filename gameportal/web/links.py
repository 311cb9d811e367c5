"""Links that leave the site, in a mail or a QR code."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def public_url(request: HttpRequest, path: str) -> str:
    """Django checks the name in the Host header, but anyone may choose its port."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    name, claimed = split_domain_port(request.get_host())
    port = request.get_port() if claimed or name in _LOOPBACK else "80"
    return f"{request.scheme}://{name}{'' if port == '80' else f':{port}'}{path}"


def link_to_share(request: HttpRequest, path: str) -> str:
    """For its reader to pass on, so the address at which they reached the site will do."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def is_only_local(link: str) -> bool:
    return split_domain_port(urlsplit(link).netloc)[0] in _LOOPBACK


def qr_code(link: str) -> str:
    drawing = segno.make(link).svg_inline(omitsize=True, light="#fff", title=gettext("QR code"))
    return mark_safe(drawing)
