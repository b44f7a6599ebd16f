"""Augmented-reality games for a webcam and printed QR cards."""
