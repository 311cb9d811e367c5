"""Who plays: accounts and guests."""
