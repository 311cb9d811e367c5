"""Level 4: a network that learned BattleCard by playing itself. Its modules load numba."""
