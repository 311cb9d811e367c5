"""What people may call themselves."""

import unicodedata

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 40

USERNAME_VALIDATORS = [
    RegexValidator(
        r"\A\w[\w.+-]*\Z", _("Use letters, digits and _ . + -, and start with a letter or digit.")
    )
]
# These would reverse the text that follows a name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def tidy(name: str) -> str:
    """One line of printable text."""
    printable = (
        char
        for char in " ".join(name.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
    )
    return "".join(printable).strip()
