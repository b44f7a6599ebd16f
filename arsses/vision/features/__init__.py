"""Natural features: choosing them, and finding them again."""
