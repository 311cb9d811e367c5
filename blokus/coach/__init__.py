"""What a move costs and why, and the lessons and drills that teach it."""
