"""Programs as players: bots' accounts and tokens, and the JSON API that they play through."""
