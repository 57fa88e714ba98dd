"""A file for each board: its route, its marked squares, and where each lies in the picture."""
