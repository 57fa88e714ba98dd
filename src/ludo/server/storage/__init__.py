"""Games kept as numbered events in SQLite or PostgreSQL."""
