"""What a decision costs and why, and the lessons and puzzles that teach it."""
