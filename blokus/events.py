"""What the game's own features may hear of. The rules of `gameportal.events` apply."""

from django.dispatch import Signal

# With `review`.
review_done = Signal()
