"""Reporting and blocking. A guest may do both, and both may be done to a guest."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.players import ensure_player, player_id
from gameportal.core.text import Text, UserError
from gameportal.display.wording import player_name
from gameportal.matches import people
from gameportal.matches.table import find
from gameportal.models import Match
from gameportal.moderation.models import Block, Reason, Report
from gameportal.web import throttle
from gameportal.web.shortcuts import find_player


class ReportForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Player"), coerce=int, widget=forms.RadioSelect)
    reason = forms.ChoiceField(
        label=_("Tell the staff about"), required=False, choices=Reason, widget=forms.RadioSelect
    )
    block = forms.BooleanField(
        label=_("Block this player"),
        required=False,
        help_text=_("You will not be paired, and they cannot challenge you or send you phrases."),
    )

    def __init__(self, players: list[Player], data: Any) -> None:
        super().__init__(data, initial={"player": players[0].pk} if len(players) == 1 else {})
        field: Any = self.fields["player"]
        field.choices = [(player.pk, player_name(player)) for player in players]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["reason"] or self.cleaned_data["block"]):
            raise forms.ValidationError(gettext("Choose a reason, or block the player."))


@require_http_methods(["GET", "HEAD", "POST"])
def report_match(request: HttpRequest, code: str) -> HttpResponse:
    match = find(code)
    seats = match.seats.select_related("player").order_by("number")
    seated = {seat.player.known_as(seat.name) for seat in seats if seat.player}
    # An import's names are whatever its importer wrote.
    players = Player.objects.filter(pk=match.creator_id or 0) if match.imported else seated
    return _report(request, sorted(players, key=lambda player: player.pk), match)


@require_http_methods(["GET", "HEAD", "POST"])
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    return _report(request, [find_player(username)], None)


def _report(request: HttpRequest, players: list[Player], match: Match | None) -> HttpResponse:
    if not (others := [player for player in players if player.pk != player_id(request)]):
        raise UserError("nobody_to_report", Text("There is nobody else here to report."))
    form = ReportForm(others, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "moderation/report.html", {"form": form}, status=422 if form.errors else 200
        )
    throttle.limit_hourly(request, "reports")
    own, chosen = ensure_player(request), form.cleaned_data
    if chosen["reason"]:
        same = {
            "reporter": own,
            "player_id": chosen["player"],
            "match": match,
            "reason": chosen["reason"],
        }
        if not Report.objects.filter(closed_at=None, **same).exists():
            Report.objects.create(**same)
        messages.info(request, gettext("Thank you. The staff will look at your report."))
    if chosen["block"]:
        Block.objects.get_or_create(blocker=own, blocked_id=chosen["player"])
        people.turn_away(own, chosen["player"])
        return redirect("blocks")
    own_seat = match and match.seats.filter(player=own).first()
    return redirect(match.seat_url(own_seat.number) if match and own_seat else match or "lobby")


@require_http_methods(["GET", "HEAD", "POST"])
def blocks(request: HttpRequest) -> HttpResponse:
    own = (
        Block.objects.filter(blocker=player_id(request) or 0)
        .select_related("blocked")
        .order_by("-pk")
    )
    if request.method == "POST":
        own.filter(pk__in=[b.pk for b in own if str(b.pk) == request.POST.get("unblock")]).delete()
        return redirect("blocks")
    return render(
        request, "moderation/blocks.html", {"blocks": [(b.pk, player_name(b.blocked)) for b in own]}
    )
