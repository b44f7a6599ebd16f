"""Sport Club's tennis."""
