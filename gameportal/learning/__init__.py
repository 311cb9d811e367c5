"""Getting better at a game: reviews, lessons, drills, puzzles, the ladder, and progress."""
