"""What people may call themselves."""

import re
import unicodedata

import precis_i18n
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import likeness

MAX_LENGTH = 40

# What follows a guest's name that could otherwise pass for a member's.
GUEST_SUFFIX = " (guest)"
# What follows a bot's wherever it is shown, in both languages.
BOT_SUFFIX = " (bot)"

_PUNCTUATION = re.compile(r"(?![_.+-])[!-/:-@\[-`{-~]")
# What the site calls itself and its own players, in both its languages.
_RESERVED = (
    *("admin", "administrator", "administrador", "moderator", "moderador", "staff", "root"),
    *("computer", "computadora", "ordenador", "guest", "invitado", "invitada", "level", "nivel"),
    *("deleted account", "cuenta eliminada", "game portal"),
)


def validate_username(name: str) -> None:
    try:
        is_allowed = bool(precis_i18n.get_profile("UsernameCasePreserved").enforce(name))
    except UnicodeError:
        is_allowed = False
    if not (is_allowed and re.match(r"\w", name) and not _PUNCTUATION.search(name)):
        raise ValidationError(
            _("Use letters, digits and _ . + -, and start with a letter or digit.")
        )


USERNAME_VALIDATORS = [validate_username]


def key_of(name: str) -> str:
    """What two spellings of one username share (RFC 8265). An older name has one too."""
    try:
        return str(precis_i18n.get_profile("UsernameCaseMapped").enforce(name.strip()))
    except UnicodeError:
        return unicodedata.normalize("NFKC", name.strip()).lower()


def is_reserved(name: str) -> bool:
    return likeness.spelled_with(name, (*_RESERVED, settings.SITE_NAME), then=("level", "nivel"))


# These would reverse the text that follows a name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def tidy(name: str) -> str:
    """One line of printable text."""
    printable = (
        char
        for char in " ".join(unicodedata.normalize("NFC", name).split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
    )
    return "".join(printable).strip()
