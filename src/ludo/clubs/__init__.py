"""A club as pure functions: members, standings and tournament evenings. Time and chance are passed in."""
