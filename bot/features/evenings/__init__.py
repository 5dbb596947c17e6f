"""Evenings of play: beginning one with the story so far, and ending it."""
