"""What staff can do about a player. Each closes its reports, and tells those concerned."""

from itertools import count

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import NameClaim, Player, User
from accounts.names import key_of
from gameportal.core.text import Text
from gameportal.games import GAMES
from gameportal.mail.jobs import send_later
from gameportal.matches import people, ratings
from gameportal.matches.people import rename
from gameportal.models import Match, Seat
from gameportal.moderation.models import Reason, Report
from gameportal.notices.board import tell


@transaction.atomic
def replace_name(player: Player) -> None:
    """A guest is left with the name that the site gives. An account still signs in as before."""
    if user := player.user:
        # The old name stays claimed, so nobody else can take it up.
        user.former_name_key = user.former_name_key or user.name_key
        names = (f"Player{player.pk}{f'-{n}' if n else ''}" for n in count())
        user.username = next(name for name in names if not NameClaim.objects.like(name).exists())
        user.name_key = key_of(user.username)
        user.save(update_fields=["username", "name_key", "former_name_key"])
        user.claim_name()
    rename(player, user.username if user else "")
    # The names in their imports were of their choosing too.
    reported = Report.objects.filter(player=player, reason=Reason.NAME, match__imported=True)
    Seat.objects.filter(match__in=reported.values("match")).update(name="")
    name = user.username if user else Text("Guest %(number)d", number=player.pk)
    tell(player.pk, Text("The staff replaced your name. You are now %(name)s.", name=str(name)))
    close(Report.objects.filter(player=player, reason=Reason.NAME), has_acted=True)


@transaction.atomic
def ban(user: User) -> None:
    player = user.player
    running = Match.objects.playing().filter(seats__player=player)
    rivals = Seat.objects.filter(match__in=running, player__isnull=False).exclude(player=player)
    left_waiting = set(rivals.values_list("player", flat=True))
    people.ban(user)
    for rival in left_waiting:
        tell(rival, Text("Your opponent was banned, so your match has ended unrated."))
    _write_to(user, Text("The staff have closed your account, %(name)s.", name=user.username))
    close(Report.objects.filter(player=player), has_acted=True)


@transaction.atomic
def lift_ban(user: User) -> None:
    """Its bots reopen too, unless they were banned in their own right. They need new tokens."""
    closed_with_it = user.player.bots.filter(is_closed_with_owner=True)
    User.objects.filter(Q(pk=user.pk) | Q(player__bot__in=closed_with_it)).update(is_active=True)
    closed_with_it.update(is_closed_with_owner=False)
    _write_to(user, Text("The staff have reopened your account, %(name)s.", name=user.username))
    tell(user.player.pk, Text("The staff have reopened your account."))


@transaction.atomic
def refund_victims(report: Report) -> None:
    """All that is left of a ban, once the account has been deleted."""
    give_points_back(Seat.objects.filter(pk__in=report.losing_seats))
    close(Report.objects.filter(pk=report.pk), has_acted=True)


def close(reports: QuerySet[Report], *, has_acted: bool) -> None:
    still_open = reports.filter(closed_at=None)
    for reporter in set(still_open.values_list("reporter", flat=True)):
        acted, dismissed = (
            Text("The staff have acted on your report. Thank you."),
            Text("The staff looked at your report, and took no action."),
        )
        tell(reporter, acted if has_acted else dismissed)
    still_open.update(closed_at=timezone.now())


def give_points_back(losses: QuerySet[Seat]) -> None:
    for (player, game), points in ratings.refund(losses).items():
        text = Text(
            "An opponent of yours broke the rules, so you get back %(points)d points in %(game)s.",
            points=points,
            game=GAMES[game].title,
        )
        tell(player, text, reverse("own-profile"))


def _write_to(user: User, text: Text) -> None:
    """In every language, since they can no longer sign in to read a notice in their own."""
    lines = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            lines.append(text.render(translation.gettext))
    if user.email:
        body = "\n\n".join([*lines, settings.CONTACT_ADDRESS])
        subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + lines[0]
        send_later(EmailMessage(subject, body, to=[user.email]), user.player.pk)
