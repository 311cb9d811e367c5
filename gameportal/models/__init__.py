from gameportal.models.heartbeat import Gap, Heartbeat
from gameportal.models.match import Match, Offer, Status
from gameportal.models.play import Move, Position
from gameportal.models.rating import Rating
from gameportal.models.seat import Seat
from gameportal.models.submission import Submission

__all__ = [
    "Gap",
    "Heartbeat",
    "Match",
    "Move",
    "Offer",
    "Position",
    "Rating",
    "Seat",
    "Status",
    "Submission",
]
