"""Specters: the Knight of Light holds a circle against ghosts, with a sword and four spells."""
