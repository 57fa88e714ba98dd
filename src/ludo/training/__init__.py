"""Makes the networks and the endgame table that `ludo.bots` ships. For maintainers: see scripts/train.py."""
