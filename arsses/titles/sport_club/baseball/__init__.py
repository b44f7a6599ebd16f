"""Sport Club's baseball."""
