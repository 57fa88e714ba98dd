"""The game itself: board, rules, positions, dice and records. No I/O."""
