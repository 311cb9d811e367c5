"""Signing in with a card, and out again."""

from functools import partial

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import FailedSignIn, Player
from accounts.players import CLASS_KEY, GUEST_KEY
from accounts.signing_in import WINDOW
from gameportal.classes.models import Card
from gameportal.core.refusals import NotFoundError, TooManyError
from gameportal.core.text import Text
from gameportal.live import topics
from gameportal.tournaments.models import as_code
from gameportal.web.throttle import address_of

# In `WINDOW`. A whole class may share an address, and mistype.
MOST_WRONG_FROM_ONE, MOST_WRONG = 50, 300
_COUNTED_AS = "card "


def _valid() -> QuerySet[Card]:
    return Card.objects.filter(pupil__school_class__leader__user__is_active=True)


def with_code(request: HttpRequest, typed: str) -> Card:
    """Past the limit even a right code is refused, or the answer would tell."""
    guess = _count_guess(request)
    if card := _valid().filter(code=as_code(typed)).first():
        guess.delete()
        return card
    raise NotFoundError("no_card", Text("No card has that code. Check it, or ask your teacher."))


def with_key(request: HttpRequest, key: str) -> Card:
    """A link is too long to guess, so a right one works however many wrong ones came before."""
    if card := _valid().filter(key=key).first():
        return card
    _count_guess(request)
    raise _no_longer_valid()


def _no_longer_valid() -> NotFoundError:
    return NotFoundError(
        "no_card", Text("This card does not work. Ask your teacher for a new one.")
    )


def _count_guess(request: HttpRequest) -> FailedSignIn:
    # Too few digits to tell the address by.
    key = _COUNTED_AS + salted_hmac(_COUNTED_AS, address_of(request)).hexdigest()[:4]
    # Stored first, so that guesses made at the same moment count each other.
    guess = FailedSignIn.objects.create(key=key)
    recent = FailedSignIn.objects.filter(at__gt=guess.at - WINDOW, pk__lt=guess.pk)
    own, everyones = (
        recent.filter(q).count() for q in (Q(key=key), Q(key__startswith=_COUNTED_AS))
    )
    if own >= MOST_WRONG_FROM_ONE or everyones >= MOST_WRONG:
        guess.delete()
        text = Text("Too many wrong codes. Wait five minutes, or scan the card.")
        raise TooManyError("too_often", text)
    return guess


def sign_out(request: HttpRequest) -> None:
    """Whoever was here: a member, a guest or a pupil."""
    auth.logout(request)
    # A guest's first forms are known by this token.
    rotate_token(request)


def sign_in(request: HttpRequest, card: Card) -> None:
    sign_out(request)
    with transaction.atomic():
        # It may have been replaced a moment ago.
        if not Card.objects.select_for_update().filter(pk=card.pk).first():
            raise _no_longer_valid()
        request.session.update({GUEST_KEY: card.pupil_id, CLASS_KEY: card.pupil.school_class_id})
        request.session.save()
        card.sessions.create(session_id=str(request.session.session_key))
    now = timezone.now()
    Player.objects.filter(pk=card.pupil_id).exclude(online_until__gt=now).update(online_until=now)


def end_sessions(pupils: QuerySet[Player]) -> None:
    """In a transaction."""
    cards = Card.objects.select_for_update().filter(pupil__in=pupils)
    for pupil in cards.values_list("pupil", flat=True):
        transaction.on_commit(partial(topics.sign_out, pupil))
    Session.objects.filter(opened_by__card__pupil__in=pupils).delete()


@transaction.atomic
def replace(pupil: Player) -> None:
    end_sessions(Player.objects.filter(pk=pupil.pk))
    Card.objects.filter(pupil=pupil).delete()
    Card.objects.create(pupil=pupil)
