"""Reading, writing and verifying .ludo files."""
