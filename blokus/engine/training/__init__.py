"""Learning the weights from the engine's own games. Start at `course.py`."""
