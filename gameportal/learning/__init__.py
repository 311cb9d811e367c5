"""Where to learn each game."""
