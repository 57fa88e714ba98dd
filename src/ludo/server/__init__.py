"""The game server: it alone rolls and judges, and shows nothing that it has not stored."""
