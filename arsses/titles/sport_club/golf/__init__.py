"""Sport Club's golf."""
