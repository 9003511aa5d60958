"""Spoken drills for seeing the board without one."""
