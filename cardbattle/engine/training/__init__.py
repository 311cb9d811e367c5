"""Learning the weights, by proximal policy optimisation (PPO)."""
