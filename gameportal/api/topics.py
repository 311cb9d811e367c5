# What the lobby's list of bots shows has changed, other than by one coming or going.
BOTS = "bots"


def of_matches(player_id: int) -> str:
    """A match of the bot's, or a challenge to it, has changed."""
    return f"bot.{player_id}"


def of_token(player_id: int) -> str:
    return f"token.{player_id}"
