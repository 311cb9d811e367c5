import secrets
from copy import copy
from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import likeness
from accounts.names import MAX_LENGTH, USERNAME_VALIDATORS, key_of

NAME_TAKEN = _("That name, or one that looks like it, is taken.")


class User(AbstractUser):
    username = models.CharField(
        _("username"), max_length=MAX_LENGTH, unique=True, validators=USERNAME_VALIDATORS
    )

    # An address that was only typed waits here until confirmed. Then it takes `email`'s place.
    pending_email = models.EmailField(_("unconfirmed address"), blank=True)
    # Not unique, since names stored by the first release may collide.
    name_key = models.CharField(max_length=200, db_index=True, editable=False, default="")
    # Whoever was renamed by staff can still sign in as they did before.
    former_name_key = models.CharField(max_length=200, db_index=True, editable=False, default="")

    # For whoever hears that it is saved.
    has_new_password = False

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self.has_new_password = True

    def clean(self) -> None:
        super().clean()
        if self._state.adding and NameClaim.objects.like(self.username).exists():
            raise ValidationError({"username": NAME_TAKEN})

    def save(self, **options: Any) -> None:
        self.email = self.email.lower()
        if not self._state.adding:
            super().save(**options)
            return
        self.name_key = key_of(self.username)
        try:
            with transaction.atomic():
                super().save(**options)
                self.claim_name()
        except IntegrityError:
            raise ValidationError(NAME_TAKEN) from None

    def claim_name(self) -> None:
        """Raises IntegrityError if someone has a name like it."""
        claims = (NameClaim(user=self, mark=mark) for mark in likeness.marks(self.username))
        NameClaim.objects.bulk_create(claims)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])


class NameClaimQuerySet(models.QuerySet["NameClaim"]):
    def like(self, name: str) -> Self:
        return self.filter(mark__in=likeness.marks(name))


class NameClaim(models.Model):
    """Keeps anyone else from taking a name that looks like this account's."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=32, db_index=True)
    # False only for the later of two names that the first release let in side by side.
    is_first = models.BooleanField(default=True)

    objects = NameClaimQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mark"], condition=Q(is_first=True), name="name_once")
        ]

    def __str__(self) -> str:
        return self.mark


class FailedSignIn(models.Model):
    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.at)


class PlayerQuerySet(models.QuerySet["Player"]):
    def accounts(self) -> Self:
        return self.filter(user__is_active=True)

    def called(self, username: str) -> "Player | None":
        """An active account, however its name is cased or composed. The exact spelling wins."""
        found = self.accounts().filter(user__name_key=key_of(username)).select_related("user")
        return min(found.order_by("pk"), key=lambda player: player.name != username, default=None)

    def online(self) -> Self:
        return self.accounts().filter(online_until__gt=timezone.now())


class Player(models.Model):
    """Whoever can hold a seat: an account, or a guest or a pupil whose id lives in a session."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="player")
    # Anyone may see it, unless it is a pupil's.
    name = models.CharField(max_length=MAX_LENGTH, blank=True)
    # What a guest last typed for a friend.
    private_name = models.CharField(max_length=MAX_LENGTH, blank=True, db_default="", default="")
    is_bot = models.BooleanField(db_default=False, default=False)
    # Far ahead while they have a socket, and otherwise when they last had one.
    online_until = models.DateTimeField(null=True, db_index=True)
    # Tells a guest's first two requests, sent before either had a session, for one person's.
    first_visit = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    # When a visit last renewed a session of theirs, which is done once a day.
    seen_at = models.DateTimeField(default=timezone.now)
    # A pupil has no account, and exists only inside this class.
    school_class = models.ForeignKey("Club", models.CASCADE, null=True, related_name="pupils")

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        """Only a guest chooses a name as they go."""
        return self.user_id is None and self.school_class_id is None

    @property
    def is_online(self) -> bool:
        return self.online_until is not None and self.online_until > timezone.now()

    def known_as(self, name: str) -> "Player":
        """A copy to seat, not to save. An account keeps its name, which leads to its profile."""
        alias = copy(self)
        alias.name = name if self.is_guest else self.name
        return alias


def new_key() -> str:
    """96 random bits, for an address that lets someone in."""
    return secrets.token_hex(12)


def new_club_code() -> str:
    return secrets.token_hex(7)


class Club(models.Model):
    """People who share tournaments: members with accounts or, in a class, pupils."""

    code = models.CharField(_("id"), max_length=16, unique=True, default=new_club_code)
    name = models.CharField(_("name"), max_length=50)
    leader = models.ForeignKey(
        Player, models.CASCADE, related_name="led_clubs", verbose_name=_("organiser")
    )
    is_class = models.BooleanField(_("class"), default=False)
    # With the leader. A class has none.
    members = models.ManyToManyField(Player, related_name="clubs")
    invitation = models.CharField(max_length=24, unique=True, default=new_key)
    season_began_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("class or club")
        verbose_name_plural = _("classes and clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class" if self.is_class else "club", args=[self.code])

    @property
    def players(self) -> models.QuerySet[Player]:
        """Those who play in its tournaments."""
        return self.pupils.all() if self.is_class else self.members.filter(user__is_active=True)


@receiver(post_save, sender=User)
def give_account_a_player(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance, name=instance.username)
