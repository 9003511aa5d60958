"""Ways to start a game."""
