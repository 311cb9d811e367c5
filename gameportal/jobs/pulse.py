"""When things last worked: the worker, the mail, a backup and a restore."""

from datetime import datetime, timedelta

from django.utils import timezone

from gameportal.jobs.models import Pulse

WORKER, BACKUP, RESTORED = "worker", "backup", "restored"
MAIL_SENT, MAIL_FAILED = "mail.sent", "mail.failed"
BEAT_SECONDS, SILENCE = 5, timedelta(seconds=30)


def computer(game: str) -> str:
    return f"computer.{game}"


def beat(*names: str) -> None:
    rows = [Pulse(name=name, at=timezone.now()) for name in names]
    Pulse.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["at"], unique_fields=["name"]
    )


def last(name: str) -> datetime | None:
    return Pulse.objects.filter(name=name).values_list("at", flat=True).first()


def beating() -> set[str]:
    now = timezone.now()
    return set(
        Pulse.objects.filter(at__range=(now - SILENCE, now + SILENCE)).values_list(
            "name", flat=True
        )
    )
