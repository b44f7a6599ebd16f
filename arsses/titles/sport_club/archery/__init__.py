"""Sport Club's archery."""
