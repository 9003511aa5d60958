"""The built-in voice, for browsers that have none."""
