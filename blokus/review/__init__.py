"""What the engine makes of a finished match, and another try at each mistake."""
