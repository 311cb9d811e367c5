"""What features may hear of, without the sender knowing them.

Each is sent inside the transaction that causes it, so a receiver that raises undoes the cause.
A receiver writes its own rows, adds a job or registers `on_commit`. It changes no match.
"""

from django.dispatch import Signal

# With `table`. The match's row is saved by then. Its seats are saved after `match_ended`, so that
# ratings can be written on them.
match_started = Signal()
match_ended = Signal()
# With `table` and `before`: the match's earlier columns by name, or {} for a new match.
match_changed = Signal()

# With `table` and `seat`, when its holder opens its page.
seat_visited = Signal()
# With `player_id`, `text` (a `Text` whose gaps hold strings or numbers) and `url`, which may be "".
# For whatever a player should be told that is not a step of one of their matches. It is stored as
# given, so it names nobody else.
player_told = Signal()

# With `guest` and `account`, both players. The guest is deleted next, so move what is theirs.
guest_adopted = Signal()
# With `player`, whose seats have the new name by then.
player_renamed = Signal()
# With `player`, whose matches have been ended by then.
player_banned = Signal()
# With `first` and `second`, players' ids, before one is let at the other. A receiver may refuse
# by raising a UserError.
players_meeting = Signal()
# With `player`, who still holds their seats and is deleted next. Rows that cascade need none.
player_leaving = Signal()
# With `player`. A receiver returns `web.downloads.File`s for the download of that player's data.
collecting_data = Signal()
# With `by`, a timedelta, when the system's time has gone back.
time_set_back = Signal()

# With `text`, a file that has variations or comments, and `matches`, which has each of its games or
# None for one without. A receiver returns `Text`s that say what became of them.
annotations_imported = Signal()
