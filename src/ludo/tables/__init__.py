"""A hosted game as a pure state machine. Time, randomness and who is present are passed in."""
