"""Alembic's script folder. `database.py` runs it whenever a database is opened."""
