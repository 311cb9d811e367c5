"""What several features hear of, without the sender knowing them.

Each is sent inside the transaction that causes it, so a receiver that raises undoes the cause.
A receiver of `match_changed` runs under the match's lock: it writes its own rows, adds a job or
registers `on_commit`, and changes no match.
"""

from django.dispatch import Signal

# With `table`, already saved, and `before`: the match's earlier columns, or {} for a new match.
match_changed = Signal()

# With `guest` and `account`, both players. The guest is deleted next, so move what is theirs.
guest_adopted = Signal()
# With `player`, whose seats have the new name by then.
player_renamed = Signal()
# With `player`, whose matches have been ended by then.
player_banned = Signal()
# With `player`, who still holds their seats and is deleted next. Rows that cascade need none.
player_leaving = Signal()
