"""Who people are to each other: profiles, the leaderboard and a guest's name."""
