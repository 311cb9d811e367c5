"""What reaches a bot from its owner. These change matches, which a receiver may not."""

from accounts.models import User
from gameportal.jobs.queue import Queue, job
from gameportal.matches import people


@job("api.ban_bot", Queue.PROMPT)
def ban_bot(player_id: int) -> None:
    for user in User.objects.filter(player=player_id, player__bot__owner__user__is_active=False):
        people.ban(user)


@job("api.delete_bot", Queue.PROMPT)
def delete_bot(player_id: int) -> None:
    for user in User.objects.filter(player=player_id):
        people.delete_account(user)
