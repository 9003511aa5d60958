"""Profiles and leaderboards. They show ratings, and never a game."""
