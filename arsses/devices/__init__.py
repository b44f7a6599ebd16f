"""Cameras, videos, streams and their files, turned into signals."""
