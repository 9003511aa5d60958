"""Watching live games."""
