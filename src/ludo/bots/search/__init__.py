"""The search of the strong bots and the coach: looking ahead, solved endgames, and the compiled form."""
