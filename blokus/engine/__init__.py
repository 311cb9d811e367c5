"""The computer's Blokus Duo. Start at `player.py`; docs/engine.md has the design."""
