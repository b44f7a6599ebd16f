"""The play space: its outline, Objects and marked places, the questions titles ask of it, and its editor."""
