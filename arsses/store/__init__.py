"""Versioned saves under the home folder."""
