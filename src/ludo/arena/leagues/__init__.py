"""Ranks any number of bots. `running.league` is the way in."""
