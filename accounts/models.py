from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_LENGTH, USERNAME_VALIDATORS


class User(AbstractUser):
    username = models.CharField(
        _("username"), max_length=MAX_LENGTH, unique=True, validators=USERNAME_VALIDATORS
    )

    def save(self, **options: Any) -> None:
        # allauth looks an address up in lower case, so one with capitals could reset no password.
        self.email = self.email.lower()
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])


class PlayerQuerySet(models.QuerySet["Player"]):
    def accounts(self) -> Self:
        return self.filter(user__is_active=True)

    def online(self) -> Self:
        return self.accounts().filter(online_until__gt=timezone.now())


class Player(models.Model):
    """Whoever can hold a seat: an account, or a guest whose id lives in their session."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="player")
    name = models.CharField(max_length=MAX_LENGTH, blank=True)
    # Far ahead while they have a socket, and otherwise when they last had one.
    online_until = models.DateTimeField(null=True, db_index=True)

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


@receiver(post_save, sender=User)
def give_account_a_player(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance, name=instance.username)
