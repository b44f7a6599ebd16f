"""Measuring a camera's lens from pictures of a chessboard."""
