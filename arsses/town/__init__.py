"""A town: its map, and the safe public places on it."""
