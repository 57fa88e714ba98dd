"""Clubs on a running server. Nothing here, nor in `ludo.clubs`, is imported until a club is used."""
