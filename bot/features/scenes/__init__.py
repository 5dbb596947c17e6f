"""Scenes, and the seal of each one's dice."""
