"""Finished games, which only their players can see."""
