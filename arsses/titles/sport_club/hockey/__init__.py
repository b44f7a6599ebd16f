"""Sport Club's hockey."""
