"""The `ludo` command: a file for each subcommand."""
