"""A tournament evening as it was drawn. Its points follow from the tables' outcomes."""

MOST_ROUNDS = 12
