"""Parlor: a chess club that is played by voice."""

__version__ = "0.1.0"
