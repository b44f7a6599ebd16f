"""Ghastly's map page, and the matches that it leads to."""
