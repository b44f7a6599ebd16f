"""Joins Ghastly's map rules to the town, the saves and the clock."""
