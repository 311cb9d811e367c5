"""BattleCard: a duel with ordinary playing cards."""
