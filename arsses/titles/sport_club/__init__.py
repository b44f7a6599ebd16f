"""Sport Club: six sports, and the turns, tournaments, strokes and ball flight that they share."""
