"""Arenas: play as many games as you can before the time is up."""
