"""A page of an earlier edition reloads itself when its socket reconnects."""

from gameportal.jobs import pulse
from gameportal.web import statics

_restored = ""


def note_last_restore() -> None:
    """After one, a page may show moves that were never made. Each process is started again."""
    global _restored
    moment = pulse.last(pulse.RESTORED)
    _restored = f"{int(moment.timestamp()):x}" if moment else ""


def current() -> str:
    return statics.edition() + _restored
