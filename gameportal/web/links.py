"""Links that leave the site, in a mail or a QR code."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def public_url(request: HttpRequest, path: str) -> str:
    """Django checks the name in the Host header, but anyone may choose its port."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    name, claimed = split_domain_port(request.get_host())
    port = request.get_port() if claimed or name in _LOOPBACK else "80"
    return f"{request.scheme}://{name}{'' if port == '80' else f':{port}'}{path}"
