"""Rooms to walk about in, whose tables hold ordinary games."""
