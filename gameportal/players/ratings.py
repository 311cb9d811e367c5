"""Ratings change in the transaction that ends the match, so they change exactly once."""

from gameportal.core.rating import PROVISIONAL_MATCHES, Skill, after_match
from gameportal.matches.table import Table
from gameportal.models import Rating


def rate(table: Table) -> None:
    winner, locked = table.match.winner, Rating.objects.select_for_update()
    # In one order, so that two matches between the same people cannot deadlock.
    by_player = {
        player: locked.get_or_create(player_id=player, game=table.match.game)[0]
        for player in sorted(seat.player_id or 0 for seat in table.seats)
    }
    ratings = [by_player[seat.player_id or 0] for seat in table.seats]
    skills = after_match([Skill(rating.value, rating.uncertainty) for rating in ratings], winner)
    for seat, rating, skill in zip(table.seats, ratings, skills, strict=True):
        seat.rating, seat.provisional = round(rating.value), rating.provisional
        seat.rating_change = round(skill.value) - seat.rating
        rating.value, rating.uncertainty = skill
        rating.wins += winner == seat.number
        rating.losses += winner == 1 - seat.number
        rating.draws += winner is None
        rating.provisional = rating.matches < PROVISIONAL_MATCHES
        rating.save()
