"""What the server and the static site both do round a table. Like `tables`, it needs no library."""
