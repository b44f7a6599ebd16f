"""Printables as vector PDFs."""
