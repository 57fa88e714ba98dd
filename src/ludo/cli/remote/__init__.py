"""A bot's seat in a room on any server."""
