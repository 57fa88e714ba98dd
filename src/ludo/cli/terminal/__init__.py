"""A game in the terminal: its words, its screen, its saved file and its loop."""
