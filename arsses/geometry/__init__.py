"""Poses, pose histories and camera models."""
