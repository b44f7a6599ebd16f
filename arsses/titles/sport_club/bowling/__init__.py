"""Sport Club's bowling."""
