"""Live games: a command comes in, its events are stored, and then they are sent."""
