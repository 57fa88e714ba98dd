"""Runs games and clubs, given a log, a clock and workers. It needs the standard library alone."""
