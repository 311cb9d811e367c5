from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.players import player_id
from gameportal.core.refusals import ConflictError, TooManyError
from gameportal.core.text import Text, UserError
from gameportal.live.topics import announce
from gameportal.matches.gate import Actor, require_no_block, seated
from gameportal.phrases.fragments import topic
from gameportal.phrases.models import Phrase, Words

_A_MINUTE, _A_MATCH = 4, 12


@require_POST
def say(request: HttpRequest, code: str, seat: int) -> HttpResponse:
    words, player = request.POST.get("phrase"), player_id(request)
    with seated(Actor(code, seat, player)) as table:
        if words not in Words.values:
            raise UserError("no_such_phrase", Text("Choose one of the set phrases."))
        if not table.match.started_at:
            raise ConflictError("not_started", Text("The match has not started yet."))
        require_no_block(player, table.seats[1 - seat].player_id)
        own = Phrase.objects.filter(match=table.match.pk, seat=seat)
        lately = own.filter(said_at__gt=timezone.now() - timedelta(minutes=1))
        if own.count() >= _A_MATCH or lately.count() >= _A_MINUTE:
            raise TooManyError("pestering", Text("You have said enough for now."))
        Phrase.objects.create(
            match_id=table.match.pk, player_id=player or 0, seat=seat, words=words
        )
        announce(topic(table.match.pk))
    return HttpResponse(status=204)
