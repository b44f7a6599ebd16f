"""Timestamped frames and samples, what tracking makes of them, and the fused input that rules read."""
