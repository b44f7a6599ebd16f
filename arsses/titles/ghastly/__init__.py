"""Ghastly: hunt spirits, battle with them, and hold Stations on a map of your own town."""
