"""The figures on the admin's first page."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext

from gameportal.config.mail import has_server
from gameportal.jobs import pulse
from gameportal.models import Match
from gameportal.moderation.models import Report
from gameportal.web import health

register = template.Library()
_DAYS = 14
_OLD_BACKUP = timedelta(days=2)


@register.simple_tag
def site_activity() -> dict[str, Any]:
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    days = [today - timedelta(days=ago) for ago in range(_DAYS)]
    played = Match.objects.filter(created_at__gte=days[-1], imported=False).exclude(started_at=None)
    since = played.aggregate(
        **{f"day{ago}": Count("pk", filter=Q(created_at__gte=day)) for ago, day in enumerate(days)}
    )
    totals = [0, *since.values()]
    counts = [totals[ago + 1] - totals[ago] for ago in range(_DAYS)]
    failed, sent, backup = map(pulse.last, (pulse.MAIL_FAILED, pulse.MAIL_SENT, pulse.BACKUP))
    return {
        "problems": [problem.render(gettext) for problem in health.problems()],
        "has_mail_server": has_server(),
        "mail_failed_at": failed if failed and not (sent and sent > failed) else None,
        "backed_up_at": backup,
        "is_backup_old": not backup or timezone.now() - backup > _OLD_BACKUP,
        "per_day": list(zip(days, counts, strict=True)),
        "busiest": max(1, *counts),
        "reports": Report.objects.filter(closed_at=None).count(),
        "running": Match.objects.playing().count(),
        "open": Match.objects.waiting().count(),
        "stuck": Match.objects.unfinished().stuck().count(),
    }
