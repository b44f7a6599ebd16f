"""Super Lasercon: a shooter played with the whole body, among real furniture and virtual cover."""
