"""Models, sounds and card pictures, all built by code."""
