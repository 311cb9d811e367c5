"""The Django project, and everything that is the same for every game."""
