"""The laws of the game. Pure: no I/O, and the time is always passed in."""
