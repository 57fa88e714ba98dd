"""Rules for tests that go through every switch."""

# The preset to which a switch can be added, where classic refuses it.
BASES = {"bank_sixes": "stars", "roll_for_partner": "teams", "goal_jumps": "german"}
